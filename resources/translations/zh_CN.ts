<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>Soffit</name>
    <message>
        <source> Other files that could not be read: {0}.</source>
        <translation>另有 {0} 个文件无法读取。</translation>
    </message>
    <message>
        <source> Pictures that failed or are not inspected: {0}.</source>
        <translation>失败或未检测的图像：{0} 张。</translation>
    </message>
    <message>
        <source> Remove them from their survey and the library too.</source>
        <translation>请同时将其从所在调查和样本库中移除。</translation>
    </message>
    <message>
        <source> min</source>
        <translation> 分钟</translation>
    </message>
    <message>
        <source> px</source>
        <translation> px</translation>
    </message>
    <message>
        <source> px, fixed by the model</source>
        <translation> px（由模型固定）</translation>
    </message>
    <message>
        <source> to </source>
        <translation>～</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Review</source>
        <translation>复核(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Scale</source>
        <translation>比例尺(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Tools</source>
        <translation>工具(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>* Drawn by hand.</source>
        <translation>* 为手绘。</translation>
    </message>
    <message>
        <source>, </source>
        <translation>、</translation>
    </message>
    <message>
        <source>, lane {0}</source>
        <translation>，车道 {0}</translation>
    </message>
    <message>
        <source>, with {0:,} bricks</source>
        <translation>，共 {0:,} 块砖</translation>
    </message>
    <message>
        <source>-90° is straight down</source>
        <translation>-90° 为垂直向下</translation>
    </message>
    <message>
        <source>0 for the first camera, or rtsp://…</source>
        <translation>0 表示第一个摄像头，或输入 rtsp://…</translation>
    </message>
    <message>
        <source>0 to 1</source>
        <translation>0 至 1</translation>
    </message>
    <message>
        <source>0 to 255</source>
        <translation>0 至 255</translation>
    </message>
    <message>
        <source>1 brick</source>
        <translation>1 块砖</translation>
    </message>
    <message>
        <source>1 or {0} numbers</source>
        <comment>message</comment>
        <translation>1 个或 {0} 个数</translation>
    </message>
    <message>
        <source>1 photo</source>
        <translation>1 张照片</translation>
    </message>
    <message>
        <source>2.4, 215 mm or 3&apos; 4&quot;</source>
        <translation>2.4、215 mm 或 3&apos; 4&quot;</translation>
    </message>
    <message>
        <source>4K video</source>
        <translation>4K 视频</translation>
    </message>
    <message>
        <source>90 up</source>
        <translation>90 及以上</translation>
    </message>
    <message>
        <source>; -90° is straight down</source>
        <comment>message</comment>
        <translation>；-90° 为垂直向下</translation>
    </message>
    <message>
        <source>A CSV file</source>
        <translation>CSV 文件</translation>
    </message>
    <message>
        <source>A brick has one main class, and is affected by every class found on it.{0}</source>
        <translation>每块砖有一个主类别，其上发现的每个类别都计为受影响。{0}</translation>
    </message>
    <message>
        <source>A brick that was missed</source>
        <translation>漏检的砖</translation>
    </message>
    <message>
        <source>A brick&apos;s height and one joint</source>
        <translation>砖高加一道灰缝</translation>
    </message>
    <message>
        <source>A class has no field named {0}.</source>
        <comment>message</comment>
        <translation>类别没有名为 {0} 的字段。</translation>
    </message>
    <message>
        <source>A classifier: it classes each brick or finding from its crop.</source>
        <translation>分类模型：根据截图为每块砖或每个检出项分类。</translation>
    </message>
    <message>
        <source>A detector: it finds and boxes or outlines things.</source>
        <translation>检测模型：找出目标并给出矩形框或轮廓。</translation>
    </message>
    <message>
        <source>A finding has the highest severity of which it reaches any limit, such as “over 3”. Widths are mean widths. A row without a weight is not used; a class without limits is graded by you.</source>
        <translation>检出项取其达到任一限值（over 3 或 &gt;3 表示大于 3，from 2 或 ≥2 表示不小于 2）的最高损坏程度。宽度指平均宽度。没有权重的行不予使用；没有限值的类别由您分级。</translation>
    </message>
    <message>
        <source>A fixed spacing</source>
        <translation>固定间距</translation>
    </message>
    <message>
        <source>A focal length</source>
        <comment>message</comment>
        <translation>焦距</translation>
    </message>
    <message>
        <source>A folder of labelled pictures</source>
        <translation>已标注图像所在的文件夹</translation>
    </message>
    <message>
        <source>A front overlap</source>
        <comment>message</comment>
        <translation>航向重叠率</translation>
    </message>
    <message>
        <source>A gimbal pitch</source>
        <comment>message</comment>
        <translation>云台俯仰角</translation>
    </message>
    <message>
        <source>A grid is a JSON object of named numbers</source>
        <comment>message</comment>
        <translation>网格应是由命名数值组成的 JSON 对象</translation>
    </message>
    <message>
        <source>A height</source>
        <comment>message</comment>
        <translation>航高</translation>
    </message>
    <message>
        <source>A library or a labelled folder</source>
        <translation>样本库或已标注的文件夹</translation>
    </message>
    <message>
        <source>A line direction</source>
        <comment>message</comment>
        <translation>航线方向</translation>
    </message>
    <message>
        <source>A linear crack&apos;s strip, m</source>
        <translation>线状裂缝影响宽度，m</translation>
    </message>
    <message>
        <source>A mask holds at most {0} classes. Export a smaller branch.</source>
        <comment>message</comment>
        <translation>一张掩膜最多容纳 {0} 个类别。请导出更小的分支。</translation>
    </message>
    <message>
        <source>A new survey was begun.</source>
        <translation>已新建一个调查。</translation>
    </message>
    <message>
        <source>A photo interval</source>
        <comment>message</comment>
        <translation>拍照间隔</translation>
    </message>
    <message>
        <source>A photo would be due every {0} s, and the camera needs {1} s. {2} higher or lower the front overlap.</source>
        <comment>message</comment>
        <translation>每 {0} s 就需拍一张照片，而相机需要 {1} s。{2}更高，或降低航向重叠率。</translation>
    </message>
    <message>
        <source>A picture height</source>
        <comment>message</comment>
        <translation>照片高度</translation>
    </message>
    <message>
        <source>A picture or a register</source>
        <translation>图像或台账</translation>
    </message>
    <message>
        <source>A picture width</source>
        <comment>message</comment>
        <translation>照片宽度</translation>
    </message>
    <message>
        <source>A preview. Reviewed outlines stay as they are.</source>
        <translation>当前为预览。已复核的轮廓保持不变。</translation>
    </message>
    <message>
        <source>A preview. The bricks stay until you change or apply it.</source>
        <translation>仅为预览。修改或应用网格之前，砖块保持不变。</translation>
    </message>
    <message>
        <source>A regular grid that you fit to the wall</source>
        <translation>由您拟合到墙面的规则网格</translation>
    </message>
    <message>
        <source>A scale needs lengths above zero. Check the value given.</source>
        <comment>message</comment>
        <translation>比例尺所用长度必须大于零。请检查输入的值。</translation>
    </message>
    <message>
        <source>A section must be at least 1 m long, and the spacing above zero.</source>
        <comment>message</comment>
        <translation>路段长度至少为 1 m，间距必须大于零。</translation>
    </message>
    <message>
        <source>A segmenter: it outlines regions.</source>
        <translation>分割模型：勾绘区域轮廓。</translation>
    </message>
    <message>
        <source>A sensor width</source>
        <comment>message</comment>
        <translation>传感器宽度</translation>
    </message>
    <message>
        <source>A side overlap</source>
        <comment>message</comment>
        <translation>旁向重叠率</translation>
    </message>
    <message>
        <source>A speed</source>
        <comment>message</comment>
        <translation>航速</translation>
    </message>
    <message>
        <source>A sum over photos: what overlapping photos share counts in each. The sections count it once.</source>
        <comment>message</comment>
        <translation>按照片累加：相互重叠的部分在每张照片中都计入，路段统计中只计一次。</translation>
    </message>
    <message>
        <source>A weight cannot be negative.</source>
        <comment>message</comment>
        <translation>权重不能为负。</translation>
    </message>
    <message>
        <source>A window on each brick found</source>
        <translation>每块检出的砖一个窗口</translation>
    </message>
    <message>
        <source>A zone needs a name.</source>
        <comment>message</comment>
        <translation>分区需要名称。</translation>
    </message>
    <message>
        <source>About Soffit</source>
        <translation>关于 Soffit</translation>
    </message>
    <message>
        <source>About {0}</source>
        <translation>约 {0}</translation>
    </message>
    <message>
        <source>Above 120 m (400 ft), many countries require a permit.</source>
        <comment>message</comment>
        <translation>许多国家规定，飞行高度超过 120 m（400 ft）须经批准。</translation>
    </message>
    <message>
        <source>Accept</source>
        <translation>确认</translation>
    </message>
    <message>
        <source>Accept into</source>
        <translation>接收到</translation>
    </message>
    <message>
        <source>Accepted</source>
        <translation>已确认</translation>
    </message>
    <message>
        <source>Accepted ({0})</source>
        <translation>已接收（{0}）</translation>
    </message>
    <message>
        <source>Accepted: {0}. Review the findings, then add them to the library.</source>
        <translation>已接收 {0} 张。请复核检出项，再将其加入样本库。</translation>
    </message>
    <message>
        <source>Accuracy on held-out pictures</source>
        <translation>留出集准确率</translation>
    </message>
    <message>
        <source>Accuracy on the training pictures</source>
        <translation>训练集准确率</translation>
    </message>
    <message>
        <source>Actual pixels</source>
        <translation>实际像素</translation>
    </message>
    <message>
        <source>Add a class</source>
        <translation>添加类别</translation>
    </message>
    <message>
        <source>Add a class…</source>
        <translation>添加类别…</translation>
    </message>
    <message>
        <source>Add a model</source>
        <translation>添加模型</translation>
    </message>
    <message>
        <source>Add a model…</source>
        <translation>添加模型…</translation>
    </message>
    <message>
        <source>Add a row for each photo.</source>
        <comment>message</comment>
        <translation>请为每张照片添加一行。</translation>
    </message>
    <message>
        <source>Add reviewed findings to the library</source>
        <translation>将已复核的检出项加入样本库</translation>
    </message>
    <message>
        <source>Add reviewed to the library</source>
        <translation>将已复核项加入样本库</translation>
    </message>
    <message>
        <source>Add some.</source>
        <comment>message</comment>
        <translation>请先添加。</translation>
    </message>
    <message>
        <source>Add this survey&apos;s reviewed findings</source>
        <translation>加入此调查中已复核的检出项</translation>
    </message>
    <message>
        <source>Add zone</source>
        <comment>message</comment>
        <translation>添加分区</translation>
    </message>
    <message>
        <source>Adding pictures</source>
        <translation>正在添加图像</translation>
    </message>
    <message>
        <source>Adding to the library</source>
        <translation>正在加入样本库</translation>
    </message>
    <message>
        <source>After</source>
        <translation>后期</translation>
    </message>
    <message>
        <source>After: {0}</source>
        <translation>后期：{0}</translation>
    </message>
    <message>
        <source>AlexNet, as published for drone crops</source>
        <comment>message</comment>
        <translation>AlexNet（论文中的无人机图块分类网络）</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>All classes</source>
        <translation>全部类别</translation>
    </message>
    <message>
        <source>All files (*)</source>
        <translation>所有文件 (*)</translation>
    </message>
    <message>
        <source>All states</source>
        <translation>全部状态</translation>
    </message>
    <message>
        <source>All {0}</source>
        <translation>全部 {0} 张</translation>
    </message>
    <message>
        <source>Alligator crack</source>
        <comment>term</comment>
        <translation>龟裂</translation>
    </message>
    <message>
        <source>Also</source>
        <translation>兼有</translation>
    </message>
    <message>
        <source>Also for the other pictures without a scale ({0})</source>
        <translation>同时用于其他没有比例尺的图像（{0} 张）</translation>
    </message>
    <message>
        <source>Also write a mask for each class</source>
        <translation>同时输出各类别的掩膜</translation>
    </message>
    <message>
        <source>An offset of {0} between the dates was taken out.</source>
        <comment>message</comment>
        <translation>已消除两期之间 {0} 的偏移。</translation>
    </message>
    <message>
        <source>And the unchanged</source>
        <translation>含未变化的</translation>
    </message>
    <message>
        <source>Annotated video</source>
        <translation>标注视频</translation>
    </message>
    <message>
        <source>Another length</source>
        <translation>其他长度</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>应用</translation>
    </message>
    <message>
        <source>Area</source>
        <translation>面积</translation>
    </message>
    <message>
        <source>Area ({0})</source>
        <translation>面积（{0}）</translation>
    </message>
    <message>
        <source>Area and route as GeoJSON</source>
        <comment>message</comment>
        <translation>测区与航线（GeoJSON）</translation>
    </message>
    <message>
        <source>Area of the bricks</source>
        <translation>砖块面积</translation>
    </message>
    <message>
        <source>Area or length</source>
        <translation>面积或长度</translation>
    </message>
    <message>
        <source>Area to fly</source>
        <translation>测区</translation>
    </message>
    <message>
        <source>Area {0}</source>
        <translation>面积 {0}</translation>
    </message>
    <message>
        <source>Area, m²</source>
        <translation>面积，m²</translation>
    </message>
    <message>
        <source>As measured on site</source>
        <translation>现场实测值</translation>
    </message>
    <message>
        <source>As the file states</source>
        <translation>按文件所注</translation>
    </message>
    <message>
        <source>Asphalt roads</source>
        <translation>沥青路面</translation>
    </message>
    <message>
        <source>Assessed</source>
        <comment>term</comment>
        <translation>已评定</translation>
    </message>
    <message>
        <source>At an angle</source>
        <translation>指定角度</translation>
    </message>
    <message>
        <source>Auto</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>返回</translation>
    </message>
    <message>
        <source>Back diagonal</source>
        <translation>反斜线</translation>
    </message>
    <message>
        <source>Backspace</source>
        <translation>Backspace</translation>
    </message>
    <message>
        <source>Basis</source>
        <translation>编制说明</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>前期</translation>
    </message>
    <message>
        <source>Before: {0}</source>
        <translation>前期：{0}</translation>
    </message>
    <message>
        <source>Before: {0}
After: {1}</source>
        <translation>前期：{0}
后期：{1}</translation>
    </message>
    <message>
        <source>Begin a new survey</source>
        <translation>新建调查</translation>
    </message>
    <message>
        <source>Between photos</source>
        <translation>照片间距</translation>
    </message>
    <message>
        <source>Biological growth</source>
        <comment>term</comment>
        <translation>生物附着</translation>
    </message>
    <message>
        <source>Bond</source>
        <translation>砌法</translation>
    </message>
    <message>
        <source>Both</source>
        <translation>两者</translation>
    </message>
    <message>
        <source>Brick</source>
        <translation>砖</translation>
    </message>
    <message>
        <source>Brick walls</source>
        <translation>砖墙</translation>
    </message>
    <message>
        <source>Bricks</source>
        <translation>砖块</translation>
    </message>
    <message>
        <source>Bricks affected</source>
        <translation>受影响砖数</translation>
    </message>
    <message>
        <source>Bricks affected, by type</source>
        <translation>受影响砖块（按砖型）</translation>
    </message>
    <message>
        <source>Bricks touched: {0:,}</source>
        <translation>涉及砖块：{0:,}</translation>
    </message>
    <message>
        <source>Bricks with their middle in the zone</source>
        <translation>中心位于分区内的砖块</translation>
    </message>
    <message>
        <source>Bricks with this as their main class</source>
        <translation>以此为主类别的砖块</translation>
    </message>
    <message>
        <source>Bricks, main class</source>
        <translation>主类别砖数</translation>
    </message>
    <message>
        <source>Bricks: {0:,} · damage regions: {1:,}</source>
        <translation>砖块：{0:,} · 病害区域：{1:,}</translation>
    </message>
    <message>
        <source>Building</source>
        <comment>term</comment>
        <translation>建筑物</translation>
    </message>
    <message>
        <source>Buildings</source>
        <translation>建筑物</translation>
    </message>
    <message>
        <source>Buildings from the air</source>
        <translation>航拍建筑物</translation>
    </message>
    <message>
        <source>COCO</source>
        <translation>COCO</translation>
    </message>
    <message>
        <source>CSV tables</source>
        <translation>CSV 表格</translation>
    </message>
    <message>
        <source>Cache, which is safe to delete: {0}</source>
        <translation>缓存（可放心删除）：{0}</translation>
    </message>
    <message>
        <source>Camera</source>
        <translation>相机</translation>
    </message>
    <message>
        <source>Camera or address</source>
        <translation>摄像头或地址</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Cannot listen on {0}:{1}: {2}. Choose another address or port.</source>
        <comment>message</comment>
        <translation>无法监听 {0}:{1}：{2}。请另选地址或端口。</translation>
    </message>
    <message>
        <source>Capture</source>
        <translation>拍摄方式</translation>
    </message>
    <message>
        <source>Category {0} ({1})</source>
        <translation>等级 {0}（{1}）</translation>
    </message>
    <message>
        <source>Centimetres</source>
        <translation>厘米</translation>
    </message>
    <message>
        <source>Chainage and sections</source>
        <translation>桩号与路段</translation>
    </message>
    <message>
        <source>Chainage and sections…</source>
        <translation>桩号与路段…</translation>
    </message>
    <message>
        <source>Chainage from</source>
        <translation>桩号来源</translation>
    </message>
    <message>
        <source>Chainages</source>
        <translation>桩号</translation>
    </message>
    <message>
        <source>Chainage…</source>
        <translation>桩号…</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>Change units</source>
        <translation>更改单位</translation>
    </message>
    <message>
        <source>Changes between dates</source>
        <translation>两期变化</translation>
    </message>
    <message>
        <source>Check its class names and det_type.</source>
        <comment>message</comment>
        <translation>请检查其类别名称和 det_type。</translation>
    </message>
    <message>
        <source>Check its column of file names.</source>
        <comment>message</comment>
        <translation>请检查文件名一列。</translation>
    </message>
    <message>
        <source>Check its name and permissions.</source>
        <comment>message</comment>
        <translation>请检查其名称和权限。</translation>
    </message>
    <message>
        <source>Check its permissions.</source>
        <comment>message</comment>
        <translation>请检查其权限。</translation>
    </message>
    <message>
        <source>Check that it is a folder that you may write to, and that the disk has room.</source>
        <comment>message</comment>
        <translation>请确认这是可写的文件夹，且磁盘有空间。</translation>
    </message>
    <message>
        <source>Check that it is connected and has room.</source>
        <comment>message</comment>
        <translation>请确认磁盘已连接且有空间。</translation>
    </message>
    <message>
        <source>Check that the disk has room and the folder is writable.</source>
        <comment>message</comment>
        <translation>请确认磁盘有空间且文件夹可写。</translation>
    </message>
    <message>
        <source>Check that the disk has room, the folder is writable and no other program has the file open.</source>
        <comment>message</comment>
        <translation>请确认磁盘有空间、文件夹可写，且文件未被其他程序打开。</translation>
    </message>
    <message>
        <source>Check that the folder is there and has room.</source>
        <comment>message</comment>
        <translation>请确认文件夹存在且有空间。</translation>
    </message>
    <message>
        <source>Check the area that was exported.</source>
        <comment>message</comment>
        <translation>请检查导出的范围。</translation>
    </message>
    <message>
        <source>Check the files and their coordinate systems.</source>
        <comment>message</comment>
        <translation>请检查文件及其坐标系。</translation>
    </message>
    <message>
        <source>Check the path.</source>
        <comment>message</comment>
        <translation>请检查路径。</translation>
    </message>
    <message>
        <source>Checking models</source>
        <translation>正在检查模型</translation>
    </message>
    <message>
        <source>China</source>
        <comment>term</comment>
        <translation>中国标准砖</translation>
    </message>
    <message>
        <source>Choose a class for at least one.</source>
        <translation>请至少为一项选择类别。</translation>
    </message>
    <message>
        <source>Choose a file with a column of photos and one of chainages.</source>
        <translation>请选择含有照片列和桩号列的文件。</translation>
    </message>
    <message>
        <source>Choose a library, or a folder with class folders, masks, or COCO, YOLO or VOC labels.</source>
        <comment>message</comment>
        <translation>请选择样本库，或含有类别文件夹、掩膜或 COCO、YOLO、VOC 标注的文件夹。</translation>
    </message>
    <message>
        <source>Choose a map format for photos.</source>
        <comment>message</comment>
        <translation>照片请选择病害图格式。</translation>
    </message>
    <message>
        <source>Choose a model made by Soffit&apos;s training.</source>
        <comment>message</comment>
        <translation>请选择由 Soffit 训练的模型。</translation>
    </message>
    <message>
        <source>Choose a model that takes [batch, 3, height, width].</source>
        <comment>message</comment>
        <translation>请选择输入为 [batch, 3, height, width] 的模型。</translation>
    </message>
    <message>
        <source>Choose a new or empty folder.</source>
        <comment>message</comment>
        <translation>请选择新的或空的文件夹。</translation>
    </message>
    <message>
        <source>Choose a picture.</source>
        <comment>message</comment>
        <translation>请选择图像。</translation>
    </message>
    <message>
        <source>Choose a register of building outlines.</source>
        <comment>message</comment>
        <translation>请选择建筑物轮廓台账。</translation>
    </message>
    <message>
        <source>Choose a smaller plot scale or larger paper.</source>
        <comment>message</comment>
        <translation>请选择更小的出图比例或更大的图幅。</translation>
    </message>
    <message>
        <source>Choose a {0} saved by Soffit, or correct this one.</source>
        <comment>message</comment>
        <translation>请选择由 Soffit 保存的{0}，或更正此文件。</translation>
    </message>
    <message>
        <source>Choose an existing file for each date.</source>
        <translation>请为每期选择一个已有文件。</translation>
    </message>
    <message>
        <source>Choose another file, or a copy.</source>
        <comment>message</comment>
        <translation>请选择其他文件或副本。</translation>
    </message>
    <message>
        <source>Choose another name.</source>
        <comment>message</comment>
        <translation>请另取名称。</translation>
    </message>
    <message>
        <source>Choose another.</source>
        <comment>message</comment>
        <translation>请另选一种。</translation>
    </message>
    <message>
        <source>Choose model</source>
        <translation>选择模型</translation>
    </message>
    <message>
        <source>Choose one that gives {0}.</source>
        <comment>message</comment>
        <translation>请选择输出 {0} 的模型。</translation>
    </message>
    <message>
        <source>Choose or type the library&apos;s class for each. One left empty is not imported.</source>
        <translation>请为每项选择或输入样本库中的类别。留空的不会导入。</translation>
    </message>
    <message>
        <source>Choose the folder that holds the pictures and labels.</source>
        <comment>message</comment>
        <translation>请选择存放图像和标注的文件夹。</translation>
    </message>
    <message>
        <source>Choose the original picture.</source>
        <comment>message</comment>
        <translation>请选择原图像。</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Class folders</source>
        <translation>按类别分文件夹</translation>
    </message>
    <message>
        <source>Class {0}</source>
        <translation>类别 {0}</translation>
    </message>
    <message>
        <source>Classes</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Classes that you add are not detected automatically: draw them, or give them to bricks.</source>
        <translation>自行添加的类别不会自动识别：请手工绘制，或指定给砖块。</translation>
    </message>
    <message>
        <source>Classifier</source>
        <translation>分类模型</translation>
    </message>
    <message>
        <source>Click a finding, or press N to review.</source>
        <translation>点击检出项，或按 N 开始复核。</translation>
    </message>
    <message>
        <source>Click along the line, or drag to trace it.</source>
        <translation>沿线逐点点击，或拖动描绘。</translation>
    </message>
    <message>
        <source>Click one end of something whose length you know. The longer, the truer.</source>
        <translation>点击已知长度物体的一端。距离越长越准确。</translation>
    </message>
    <message>
        <source>Click or drag a box to select; Shift adds. Right-drag pans. Hold B for the bare picture.</source>
        <translation>点击或框选，Shift 加选。右键拖动平移。按住 B 查看原图。</translation>
    </message>
    <message>
        <source>Click the corners, drag a rectangle, or Shift-drag to trace an outline.</source>
        <translation>逐点点击、拖出矩形，或按住 Shift 拖动描绘轮廓。</translation>
    </message>
    <message>
        <source>Click the finding to reshape.</source>
        <translation>点击要修形的检出项。</translation>
    </message>
    <message>
        <source>Click the next point. Enter or a double click ends, Backspace goes back, Esc cancels.</source>
        <translation>点击下一点。Enter 或双击结束，Backspace 回退，Esc 取消。</translation>
    </message>
    <message>
        <source>Click the other end. Shift keeps the line level or upright, Esc cancels.</source>
        <translation>点击另一端。按住 Shift 保持水平或竖直，Esc 取消。</translation>
    </message>
    <message>
        <source>Client</source>
        <translation>委托方</translation>
    </message>
    <message>
        <source>Clockwise from up</source>
        <translation>自正上方顺时针计</translation>
    </message>
    <message>
        <source>Close it, or delete it.</source>
        <comment>message</comment>
        <translation>请将其关闭或删除。</translation>
    </message>
    <message>
        <source>Close the survey</source>
        <translation>关闭调查</translation>
    </message>
    <message>
        <source>Collect photos</source>
        <translation>收集照片</translation>
    </message>
    <message>
        <source>Collect photos…</source>
        <translation>收集照片…</translation>
    </message>
    <message>
        <source>Collected road photos</source>
        <translation>收集的路面照片</translation>
    </message>
    <message>
        <source>Collected wall photos</source>
        <translation>收集的墙体照片</translation>
    </message>
    <message>
        <source>Collected {0} photos{1}</source>
        <comment>message</comment>
        <translation>收集的{0}照片{1}</translation>
    </message>
    <message>
        <source>Collecting: {0} in the inbox</source>
        <translation>正在收集：收件箱中有 {0} 张</translation>
    </message>
    <message>
        <source>Colour</source>
        <translation>颜色</translation>
    </message>
    <message>
        <source>Colour order</source>
        <translation>通道顺序</translation>
    </message>
    <message>
        <source>Colour values</source>
        <translation>像素值范围</translation>
    </message>
    <message>
        <source>Compare buildings between dates</source>
        <translation>比较两期建筑物</translation>
    </message>
    <message>
        <source>Compare buildings between dates…</source>
        <translation>比较两期建筑物…</translation>
    </message>
    <message>
        <source>Compare two dates…</source>
        <translation>两期比较…</translation>
    </message>
    <message>
        <source>Compare two surveys</source>
        <translation>比较两次调查</translation>
    </message>
    <message>
        <source>Compare with an earlier survey…</source>
        <translation>与以往调查比较…</translation>
    </message>
    <message>
        <source>Comparing</source>
        <translation>正在比较</translation>
    </message>
    <message>
        <source>Comparing the dates</source>
        <translation>正在比较两期数据</translation>
    </message>
    <message>
        <source>Condition by section</source>
        <translation>各路段技术状况</translation>
    </message>
    <message>
        <source>Condition survey</source>
        <translation>现状调查报告</translation>
    </message>
    <message>
        <source>Confidence</source>
        <translation>置信度</translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation>正在连接…</translation>
    </message>
    <message>
        <source>Coordinates: {0}, in {1}</source>
        <translation>坐标系：{0}，单位 {1}</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Copy it again, or inspect the frames saved in {0}.</source>
        <comment>message</comment>
        <translation>请重新复制，或检测已保存在 {0} 中的帧。</translation>
    </message>
    <message>
        <source>Copy or export it again.</source>
        <comment>message</comment>
        <translation>请重新复制或导出。</translation>
    </message>
    <message>
        <source>Correct it, or export the {0} labels again.</source>
        <comment>message</comment>
        <translation>请更正，或重新导出 {0} 标注。</translation>
    </message>
    <message>
        <source>Correct its metadata, or choose another model.</source>
        <comment>message</comment>
        <translation>请更正其元数据，或另选模型。</translation>
    </message>
    <message>
        <source>Correct or remove it.</source>
        <comment>message</comment>
        <translation>请更正或删除。</translation>
    </message>
    <message>
        <source>Correct that line.</source>
        <comment>message</comment>
        <translation>请更正该行。</translation>
    </message>
    <message>
        <source>Correct the file, or save a grid from the window.</source>
        <comment>message</comment>
        <translation>请更正该文件，或在窗口中保存一个网格。</translation>
    </message>
    <message>
        <source>Corrected</source>
        <translation>已更正</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>数量</translation>
    </message>
    <message>
        <source>Counting…</source>
        <translation>正在统计…</translation>
    </message>
    <message>
        <source>Course</source>
        <translation>皮数</translation>
    </message>
    <message>
        <source>Course</source>
        <comment>height</comment>
        <translation>皮高</translation>
    </message>
    <message>
        <source>Crack</source>
        <comment>term</comment>
        <translation>裂缝</translation>
    </message>
    <message>
        <source>Crack categories are by greatest width alone, from {0}.</source>
        <translation>裂缝等级仅按最大宽度划分，依据 {0}。</translation>
    </message>
    <message>
        <source>Cross</source>
        <translation>方格</translation>
    </message>
    <message>
        <source>Cross-validated accuracy on your verdicts: {0:.0%} before, {1:.0%} after.</source>
        <translation>在您的判定上交叉验证的准确率：示教前 {0:.0%}，示教后 {1:.0%}。</translation>
    </message>
    <message>
        <source>Cross-validated on {0} labels of the survey that taught it: balanced accuracy {1} before, {2} after. Not measured on any other pictures.</source>
        <comment>message</comment>
        <translation>在示教所用调查的 {0} 个标注上交叉验证：平衡准确率示教前为 {1}，示教后为 {2}。未在其他图像上测试。</translation>
    </message>
    <message>
        <source>Cut a finding with a line</source>
        <translation>用一条线切开检出项</translation>
    </message>
    <message>
        <source>Cut it into tiles.</source>
        <comment>message</comment>
        <translation>请将其切分为小块。</translation>
    </message>
    <message>
        <source>Cut out</source>
        <translation>挖除</translation>
    </message>
    <message>
        <source>DR, %</source>
        <translation>DR，%</translation>
    </message>
    <message>
        <source>DXF drawing</source>
        <translation>DXF 图纸</translation>
    </message>
    <message>
        <source>Damage</source>
        <translation>病害</translation>
    </message>
    <message>
        <source>Damage regions</source>
        <translation>病害区域数</translation>
    </message>
    <message>
        <source>Damaged</source>
        <translation>受损</translation>
    </message>
    <message>
        <source>Damaged area</source>
        <translation>病害面积</translation>
    </message>
    <message>
        <source>Damaged area ({0})</source>
        <translation>病害面积 ({0})</translation>
    </message>
    <message>
        <source>Dark theme</source>
        <translation>深色主题</translation>
    </message>
    <message>
        <source>Dashes</source>
        <translation>虚线</translation>
    </message>
    <message>
        <source>Data credits</source>
        <translation>数据来源</translation>
    </message>
    <message>
        <source>Date</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>DeepLab at {0}× for buildings</source>
        <comment>message</comment>
        <translation>DeepLab，{0} 倍（用于建筑物）</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Delete it, and add the model again.</source>
        <comment>message</comment>
        <translation>请将其删除，再重新添加模型。</translation>
    </message>
    <message>
        <source>Depth</source>
        <translation>深度</translation>
    </message>
    <message>
        <source>Depth, mm</source>
        <translation>深度，mm</translation>
    </message>
    <message>
        <source>Describe it in the window, under Tools &gt; Models.</source>
        <comment>message</comment>
        <translation>请在窗口的“工具 &gt; 模型”中填写其说明。</translation>
    </message>
    <message>
        <source>Describe the model</source>
        <translation>填写模型说明</translation>
    </message>
    <message>
        <source>Describe…</source>
        <translation>填写说明…</translation>
    </message>
    <message>
        <source>Detail</source>
        <translation>精度</translation>
    </message>
    <message>
        <source>Diagonal</source>
        <translation>斜线</translation>
    </message>
    <message>
        <source>Diagonal cross</source>
        <translation>斜方格</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>丢弃</translation>
    </message>
    <message>
        <source>Discarded: {0}.</source>
        <translation>已丢弃 {0} 张。</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Distance</source>
        <translation>距离</translation>
    </message>
    <message>
        <source>Dots</source>
        <translation>圆点</translation>
    </message>
    <message>
        <source>Drag a corner or the middle of an edge. Ctrl-click removes a corner. Scroll to zoom.</source>
        <translation>拖动顶点或边的中点。Ctrl+点击可删除顶点。滚动滚轮缩放。</translation>
    </message>
    <message>
        <source>Drag a corner, an edge or the whole shape. Ctrl-click removes a corner; zoom in for more.</source>
        <translation>拖动顶点、边或整个形状。Ctrl+点击可删除顶点；放大可显示更多顶点。</translation>
    </message>
    <message>
        <source>Drag a handle to fit the grid to the wall. Arrow keys nudge it; Esc undoes a drag.</source>
        <translation>拖动控制点使网格贴合墙面。方向键微调；Esc 撤销拖动。</translation>
    </message>
    <message>
        <source>Drag a line right across a finding to split it. A selected finding is cut first.</source>
        <translation>拖出一条穿过检出项的线将其拆分。优先拆分已选中的检出项。</translation>
    </message>
    <message>
        <source>Drag a rectangle or click the corners. Click an area&apos;s name or edge to pick it.</source>
        <translation>拖出矩形或逐点点击。点击区域的名称或边线可将其选中。</translation>
    </message>
    <message>
        <source>Drag the line, or press ← and →, to swipe.</source>
        <translation>拖动分割线，或按 ← 和 → 进行卷帘对比。</translation>
    </message>
    <message>
        <source>Draw</source>
        <translation>绘制</translation>
    </message>
    <message>
        <source>Draw a finding by hand</source>
        <translation>手工绘制检出项</translation>
    </message>
    <message>
        <source>Draw area</source>
        <translation>绘制测区</translation>
    </message>
    <message>
        <source>Draw it wider</source>
        <comment>message</comment>
        <translation>请把测区画大一些</translation>
    </message>
    <message>
        <source>Draw on a georeferenced picture</source>
        <translation>在带地理参考的图像上绘制</translation>
    </message>
    <message>
        <source>Draw round the findings to select. Shift adds, Ctrl toggles, right-drag pans.</source>
        <translation>圈选检出项。Shift 加选，Ctrl 反选，右键拖动平移。</translation>
    </message>
    <message>
        <source>Draw the area on a georeferenced picture, or load it from KML or GeoJSON</source>
        <translation>在带地理参考的图像上绘制测区，或从 KML、GeoJSON 载入</translation>
    </message>
    <message>
        <source>Draw the area, or load it from a file.</source>
        <translation>请绘制测区，或从文件载入。</translation>
    </message>
    <message>
        <source>Draw them with Zone and Exclude. The Classes tab gives each zone&apos;s totals by class.</source>
        <translation>用“分区”和“排除”工具绘制。“类别”页可查看各分区的分类统计。</translation>
    </message>
    <message>
        <source>Drawing unit: {0}</source>
        <translation>绘图单位：{0}</translation>
    </message>
    <message>
        <source>Drawn</source>
        <translation>手绘</translation>
    </message>
    <message>
        <source>Drawn by hand</source>
        <translation>手工绘制</translation>
    </message>
    <message>
        <source>Drone orthophotos are about 0.05 m, aerial ones 0.1 to 0.3 m, and satellite ones 0.3 to 1 m. Left empty, {0} m is assumed to find the buildings, and sizes stay in pixels.</source>
        <translation>无人机正射影像约为 0.05 m，航空影像为 0.1 至 0.3 m，卫星影像为 0.3 至 1 m。留空则按 {0} m 识别建筑物，尺寸仍以像素计。</translation>
    </message>
    <message>
        <source>Drone video and photos</source>
        <translation>无人机视频与照片</translation>
    </message>
    <message>
        <source>Drop pictures here, or press Open.</source>
        <translation>将图像拖到此处，或点击“打开”。</translation>
    </message>
    <message>
        <source>Drop pictures, a folder or a survey here</source>
        <translation>将图像、文件夹或调查文件拖到此处</translation>
    </message>
    <message>
        <source>E&amp;xport</source>
        <translation>导出(&amp;X)</translation>
    </message>
    <message>
        <source>Each date is an aerial picture, or one of them is a register of building outlines.</source>
        <translation>每期各选一张航拍图像，其中一期也可以是建筑物轮廓台账。</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>编辑</translation>
    </message>
    <message>
        <source>Edit area</source>
        <translation>编辑区域</translation>
    </message>
    <message>
        <source>Edit legend</source>
        <translation>编辑图例</translation>
    </message>
    <message>
        <source>Edit legend…</source>
        <translation>编辑图例…</translation>
    </message>
    <message>
        <source>Edit note</source>
        <translation>编辑备注</translation>
    </message>
    <message>
        <source>Edit project details</source>
        <translation>编辑项目信息</translation>
    </message>
    <message>
        <source>Edit route</source>
        <comment>message</comment>
        <translation>编辑路线</translation>
    </message>
    <message>
        <source>Edit severity table</source>
        <comment>message</comment>
        <translation>编辑分级表</translation>
    </message>
    <message>
        <source>Efflorescence</source>
        <comment>term</comment>
        <translation>泛碱</translation>
    </message>
    <message>
        <source>End</source>
        <translation>终点</translation>
    </message>
    <message>
        <source>End the name with .xlsx or .csv.</source>
        <comment>message</comment>
        <translation>文件名请以 .xlsx 或 .csv 结尾。</translation>
    </message>
    <message>
        <source>English</source>
        <translation>一顺一丁</translation>
    </message>
    <message>
        <source>Enter</source>
        <translation>Enter</translation>
    </message>
    <message>
        <source>Esc</source>
        <translation>Esc</translation>
    </message>
    <message>
        <source>Estimate from brick size…</source>
        <translation>按砖的尺寸估算…</translation>
    </message>
    <message>
        <source>Every class needs a name.</source>
        <translation>每个类别都需要名称。</translation>
    </message>
    <message>
        <source>Every edit is saved as you make it, in {0}.</source>
        <translation>每次编辑都会即时保存到 {0}。</translation>
    </message>
    <message>
        <source>Excel workbook</source>
        <translation>Excel 工作簿</translation>
    </message>
    <message>
        <source>Exclude</source>
        <translation>排除</translation>
    </message>
    <message>
        <source>Excluded</source>
        <translation>已排除</translation>
    </message>
    <message>
        <source>Excluded</source>
        <comment>term</comment>
        <translation>排除区</translation>
    </message>
    <message>
        <source>Exclusion</source>
        <translation>排除区</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Export CSV, or fewer pictures.</source>
        <comment>message</comment>
        <translation>请导出 CSV，或减少图像数量。</translation>
    </message>
    <message>
        <source>Export GeoJSON or KML instead.</source>
        <comment>message</comment>
        <translation>请改为导出 GeoJSON 或 KML。</translation>
    </message>
    <message>
        <source>Export it again as one ONNX file.</source>
        <comment>message</comment>
        <translation>请重新导出为单个 ONNX 文件。</translation>
    </message>
    <message>
        <source>Export it again without the link.</source>
        <comment>message</comment>
        <translation>请去掉链接后重新导出。</translation>
    </message>
    <message>
        <source>Export the comparison</source>
        <translation>导出比较结果</translation>
    </message>
    <message>
        <source>Export the library</source>
        <translation>导出样本库</translation>
    </message>
    <message>
        <source>Export the mission</source>
        <translation>导出航线任务</translation>
    </message>
    <message>
        <source>Export under another name.</source>
        <comment>message</comment>
        <translation>请换一个名称导出。</translation>
    </message>
    <message>
        <source>Export: {0}</source>
        <translation>导出：{0}</translation>
    </message>
    <message>
        <source>Exported {0} files to {1}.</source>
        <translation>已将 {0} 个文件导出到 {1}。</translation>
    </message>
    <message>
        <source>Exported {0}.</source>
        <translation>已导出 {0}。</translation>
    </message>
    <message>
        <source>Exporting the changes</source>
        <translation>正在导出变化</translation>
    </message>
    <message>
        <source>Exporting the library</source>
        <translation>正在导出样本库</translation>
    </message>
    <message>
        <source>Exporting {0}</source>
        <translation>正在导出 {0}</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Extended</source>
        <comment>term</comment>
        <translation>扩建</translation>
    </message>
    <message>
        <source>F1 {0} (precision {1}, recall {2})</source>
        <comment>message</comment>
        <translation>F1 {0}（精确率 {1}，召回率 {2}）</translation>
    </message>
    <message>
        <source>F2 or a double click renames this area, Delete removes it, Esc lets it go.</source>
        <translation>F2 或双击可重命名此区域，Delete 删除，Esc 取消选择。</translation>
    </message>
    <message>
        <source>FLIGHT</source>
        <translation>飞行</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Feet</source>
        <translation>英尺</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>File, for --model</source>
        <translation>文件（用于 --model）</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Find and class the bricks of a wall.</source>
        <comment>message</comment>
        <translation>识别墙体中的砖块并分类。</translation>
    </message>
    <message>
        <source>Find, measure and grade the distress of an asphalt road.</source>
        <comment>message</comment>
        <translation>识别、量测沥青路面病害并分级。</translation>
    </message>
    <message>
        <source>Finding</source>
        <translation>检出项</translation>
    </message>
    <message>
        <source>Finding {0} is no longer in the survey. Select again.</source>
        <comment>message</comment>
        <translation>检出项 {0} 已不在调查中。请重新选择。</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>检出项</translation>
    </message>
    <message>
        <source>Findings appear here for review, least certain first.</source>
        <translation>待复核的检出项将显示在这里，最不确定的在前。</translation>
    </message>
    <message>
        <source>Findings as a table</source>
        <translation>以表格显示检出项</translation>
    </message>
    <message>
        <source>Fine</source>
        <translation>精细</translation>
    </message>
    <message>
        <source>Fine, for small things</source>
        <translation>精细（适合小目标）</translation>
    </message>
    <message>
        <source>Finish an outline</source>
        <translation>完成轮廓</translation>
    </message>
    <message>
        <source>First</source>
        <translation>首次出现</translation>
    </message>
    <message>
        <source>First photo at</source>
        <translation>起点桩号</translation>
    </message>
    <message>
        <source>Fit</source>
        <translation>拟合</translation>
    </message>
    <message>
        <source>Fit the area</source>
        <translation>缩放至测区</translation>
    </message>
    <message>
        <source>Fit the grid to the bricks in view</source>
        <translation>使网格拟合视野内的砖块</translation>
    </message>
    <message>
        <source>Fit the picture</source>
        <translation>适合窗口</translation>
    </message>
    <message>
        <source>Five distresses only: transverse, longitudinal and alligator cracks, potholes and confirmed ravelling.</source>
        <translation>仅含五类病害：横向裂缝、纵向裂缝、龟裂、坑槽和经确认的松散。</translation>
    </message>
    <message>
        <source>Flagged: it stands on a road</source>
        <translation>提示：位于道路上</translation>
    </message>
    <message>
        <source>Flemish</source>
        <translation>梅花丁</translation>
    </message>
    <message>
        <source>Flight plan</source>
        <translation>航线规划</translation>
    </message>
    <message>
        <source>Flight time</source>
        <translation>飞行时间</translation>
    </message>
    <message>
        <source>Flight track</source>
        <translation>飞行轨迹</translation>
    </message>
    <message>
        <source>Fly at {0} m/s or less, fly</source>
        <comment>message</comment>
        <translation>请将航速降至 {0} m/s 以下，或飞得</translation>
    </message>
    <message>
        <source>Fly lower.</source>
        <comment>message</comment>
        <translation>请降低航高。</translation>
    </message>
    <message>
        <source>Fly slower.</source>
        <comment>message</comment>
        <translation>请降低航速。</translation>
    </message>
    <message>
        <source>Folder of maps and tables</source>
        <translation>成果图与表格文件夹</translation>
    </message>
    <message>
        <source>For a zone, the area assessed in it</source>
        <translation>对于分区，指其中已评定的面积</translation>
    </message>
    <message>
        <source>For all</source>
        <translation>用于全部</translation>
    </message>
    <message>
        <source>For the next inspection. Fine takes about four times as long.</source>
        <translation>用于下一次检测。精细模式耗时约为四倍。</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>格式</translation>
    </message>
    <message>
        <source>Found by</source>
        <translation>识别方式</translation>
    </message>
    <message>
        <source>Frames from a video</source>
        <translation>从视频抽帧</translation>
    </message>
    <message>
        <source>Frames of {0} are saved as photos. For chainage, give the route their spacing: at 36 km/h, a frame each half second is 5 m.</source>
        <translation>{0} 的帧将保存为照片。如需桩号，请在路线中设置其间距：车速 36 km/h 时，每半秒一帧即为 5 m。</translation>
    </message>
    <message>
        <source>Free some disk space.</source>
        <comment>message</comment>
        <translation>请释放磁盘空间。</translation>
    </message>
    <message>
        <source>Free some space and try again.</source>
        <comment>message</comment>
        <translation>请释放空间后重试。</translation>
    </message>
    <message>
        <source>Free some space, or set SOFFIT_HOME to a folder on another disk.</source>
        <comment>message</comment>
        <translation>请释放空间，或将 SOFFIT_HOME 设为其他磁盘上的文件夹。</translation>
    </message>
    <message>
        <source>From KML, KMZ or GeoJSON</source>
        <translation>来自 KML、KMZ 或 GeoJSON</translation>
    </message>
    <message>
        <source>From the file&apos;s georeferencing</source>
        <translation>取自文件的地理参考</translation>
    </message>
    <message>
        <source>From two points and a distance</source>
        <translation>由两点及其距离标定</translation>
    </message>
    <message>
        <source>Front overlap</source>
        <translation>航向重叠率</translation>
    </message>
    <message>
        <source>Further classes of this brick</source>
        <translation>这块砖的其他类别</translation>
    </message>
    <message>
        <source>GPS ({0:,} of {1:,} photos have it)</source>
        <translation>GPS（{1:,} 张照片中 {0:,} 张带有）</translation>
    </message>
    <message>
        <source>Gallery of findings</source>
        <translation>检出项图集</translation>
    </message>
    <message>
        <source>GeoJSON</source>
        <translation>GeoJSON</translation>
    </message>
    <message>
        <source>GeoPackage</source>
        <translation>GeoPackage</translation>
    </message>
    <message>
        <source>GeoTIFF map</source>
        <translation>GeoTIFF 成果图</translation>
    </message>
    <message>
        <source>Georeference both, or crop them to the same ground.</source>
        <comment>message</comment>
        <translation>请为两者添加地理参考，或裁剪到相同的地面范围。</translation>
    </message>
    <message>
        <source>Georeferenced picture</source>
        <translation>带地理参考的图像</translation>
    </message>
    <message>
        <source>Gimbal pitch</source>
        <translation>云台俯仰角</translation>
    </message>
    <message>
        <source>Give a picture for one of the dates.</source>
        <comment>message</comment>
        <translation>其中一期须为图像。</translation>
    </message>
    <message>
        <source>Give auto, paper or a saved grid.</source>
        <comment>message</comment>
        <translation>请指定 auto、paper 或已保存的网格。</translation>
    </message>
    <message>
        <source>Give every photo this direction and detail</source>
        <translation>将此方向和精度用于所有照片</translation>
    </message>
    <message>
        <source>Give it a header such as photo,chainage,lane.</source>
        <comment>message</comment>
        <translation>请添加表头，例如 photo,chainage,lane。</translation>
    </message>
    <message>
        <source>Give them this scale</source>
        <translation>对它们使用此比例尺</translation>
    </message>
    <message>
        <source>Give this scale to all pictures of the same size</source>
        <translation>将此比例尺用于所有同尺寸图像</translation>
    </message>
    <message>
        <source>Going on with “{0}”, where you left off.</source>
        <translation>已从上次中断处继续“{0}”。</translation>
    </message>
    <message>
        <source>GoogLeNet, as published for bricks</source>
        <comment>message</comment>
        <translation>GoogLeNet（论文中的砖块分类网络）</translation>
    </message>
    <message>
        <source>Grid</source>
        <translation>网格</translation>
    </message>
    <message>
        <source>Grids (*.json);;All files (*)</source>
        <translation>网格 (*.json);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Ground resolution</source>
        <translation>地面分辨率</translation>
    </message>
    <message>
        <source>Ground to fly round</source>
        <translation>需要绕飞的区域</translation>
    </message>
    <message>
        <source>H switches stretcher and header, arrow keys step along the scan, a click pins the window.</source>
        <translation>H 切换顺砖和丁砖，方向键沿扫描路线步进，点击可固定窗口。</translation>
    </message>
    <message>
        <source>Hand only</source>
        <translation>仅手绘</translation>
    </message>
    <message>
        <source>Hatch</source>
        <translation>填充图案</translation>
    </message>
    <message>
        <source>Header</source>
        <translation>丁砖</translation>
    </message>
    <message>
        <source>Headers</source>
        <comment>term</comment>
        <translation>丁砖</translation>
    </message>
    <message>
        <source>Height above take-off</source>
        <translation>相对起飞点高度</translation>
    </message>
    <message>
        <source>Height or length</source>
        <translation>高度或长度</translation>
    </message>
    <message>
        <source>Held out</source>
        <translation>留出集</translation>
    </message>
    <message>
        <source>Hide the findings that the model is less sure of</source>
        <translation>隐藏置信度较低的检出项</translation>
    </message>
    <message>
        <source>High</source>
        <translation>重</translation>
    </message>
    <message>
        <source>Horizontal</source>
        <translation>横线</translation>
    </message>
    <message>
        <source>How large is the rectangle you picked? Measurements and drawings are corrected for perspective; the picture on screen stays as it was taken.</source>
        <translation>所选矩形的实际尺寸是多少？量测结果和图纸将作透视校正；屏幕上的图像保持原样。</translation>
    </message>
    <message>
        <source>Id</source>
        <translation>编号</translation>
    </message>
    <message>
        <source>ImageNet mean and deviation</source>
        <translation>ImageNet 均值和标准差</translation>
    </message>
    <message>
        <source>Import labelled pictures</source>
        <translation>导入已标注的图像</translation>
    </message>
    <message>
        <source>Importing</source>
        <translation>正在导入</translation>
    </message>
    <message>
        <source>Import…</source>
        <translation>导入…</translation>
    </message>
    <message>
        <source>Improved VGG, as published for roads</source>
        <comment>message</comment>
        <translation>改进 VGG（论文中的路面网络）</translation>
    </message>
    <message>
        <source>In Litchi, set Path Mode to Straight Lines and Finish Action to RTH: the file cannot hold them.</source>
        <comment>message</comment>
        <translation>请在 Litchi 中将 Path Mode 设为 Straight Lines、Finish Action 设为 RTH：文件无法保存这两项。</translation>
    </message>
    <message>
        <source>In {0}</source>
        <translation>位于 {0}</translation>
    </message>
    <message>
        <source>Inbox ({0})</source>
        <translation>收件箱（{0}）</translation>
    </message>
    <message>
        <source>Inches</source>
        <translation>英寸</translation>
    </message>
    <message>
        <source>Input size</source>
        <translation>输入尺寸</translation>
    </message>
    <message>
        <source>Inspect</source>
        <translation>检测</translation>
    </message>
    <message>
        <source>Inspect a picture first.</source>
        <comment>message</comment>
        <translation>请先检测图像。</translation>
    </message>
    <message>
        <source>Inspect all</source>
        <translation>全部检测</translation>
    </message>
    <message>
        <source>Inspect all pictures</source>
        <translation>检测全部图像</translation>
    </message>
    <message>
        <source>Inspect it again, which keeps every verdict.</source>
        <comment>message</comment>
        <translation>请重新检测，所有判定都会保留。</translation>
    </message>
    <message>
        <source>Inspect large photos at full size. Slower; for drone photos with no scale</source>
        <translation>按原始尺寸检测大幅照片。速度较慢，适用于没有比例尺的无人机照片</translation>
    </message>
    <message>
        <source>Inspect the pictures that are left or, if none is, all of them again</source>
        <translation>检测剩余的图像；若没有剩余，则全部重新检测</translation>
    </message>
    <message>
        <source>Inspect this picture</source>
        <translation>检测此图像</translation>
    </message>
    <message>
        <source>Inspect, review and measure built things from pictures.</source>
        <translation>从图像中检测、复核和量测建筑与设施。</translation>
    </message>
    <message>
        <source>Inspected</source>
        <translation>已检测</translation>
    </message>
    <message>
        <source>Inspecting {0}</source>
        <translation>正在检测 {0}</translation>
    </message>
    <message>
        <source>Inspecting {0} of {1}: {2}</source>
        <translation>正在检测 {0}/{1}：{2}</translation>
    </message>
    <message>
        <source>Inspecting…</source>
        <translation>正在检测…</translation>
    </message>
    <message>
        <source>Install pydensecrf2 beside Soffit, or use the same model without its CRF.</source>
        <comment>message</comment>
        <translation>请在 Soffit 的环境中安装 pydensecrf2，或改用不带 CRF 的同一模型。</translation>
    </message>
    <message>
        <source>Intact</source>
        <comment>term</comment>
        <translation>完好</translation>
    </message>
    <message>
        <source>Isolate</source>
        <translation>单独显示</translation>
    </message>
    <message>
        <source>It counts in no total.</source>
        <translation>不计入任何统计。</translation>
    </message>
    <message>
        <source>It holds no polygon. Outline the area with a polygon, not with points or a path.</source>
        <comment>message</comment>
        <translation>其中没有多边形。请用多边形圈定测区，而不是点或路径。</translation>
    </message>
    <message>
        <source>It is too large to be one area. Save the outline in a file of its own.</source>
        <comment>message</comment>
        <translation>文件过大，不可能是单个测区。请将轮廓单独保存为一个文件。</translation>
    </message>
    <message>
        <source>It leans on colour, so it suits like materials in like light. Review what it finds.</source>
        <comment>message</comment>
        <translation>它较依赖颜色，适用于材料和光照相近的情形。请复核其结果。</translation>
    </message>
    <message>
        <source>JSON has decimal points, no comments and no comma after the last value.</source>
        <comment>message</comment>
        <translation>JSON 须使用小数点，不能有注释，最后一个值后不能有逗号。</translation>
    </message>
    <message>
        <source>Joint</source>
        <translation>灰缝</translation>
    </message>
    <message>
        <source>KML track and objects</source>
        <translation>KML 轨迹与目标</translation>
    </message>
    <message>
        <source>Keep the {0} survey in another place.</source>
        <comment>message</comment>
        <translation>请将 {0} 调查保存在别处。</translation>
    </message>
    <message>
        <source>Kept from training, to measure a model by.</source>
        <translation>不参与训练，用于评估模型。</translation>
    </message>
    <message>
        <source>Key plan</source>
        <translation>索引图</translation>
    </message>
    <message>
        <source>Keyboard shortcuts</source>
        <translation>键盘快捷键</translation>
    </message>
    <message>
        <source>Keys: N next, A accept, 1–9 reclass, X reject</source>
        <translation>按键：N 下一项，A 确认，1–9 改类，X 剔除</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Labels</source>
        <translation>标注数</translation>
    </message>
    <message>
        <source>the photo cannot resolve the mean width.</source>
        <translation>照片分辨率不足以量测平均宽度。</translation>
    </message>
    <message>
        <source>under {0}</source>
        <comment>message</comment>
        <translation>小于 {0}</translation>
    </message>
    <message>
        <source>{0} assessed: {1}.</source>
        <translation>已评定的{0}：{1}。</translation>
    </message>
    <message>
        <source>{0}, taught with {1}</source>
        <comment>message</comment>
        <translation>{0}，示教所用数据：{1}</translation>
    </message>
    <message>
        <source>Land compared: {0}. Not compared, as only one date covers it: {1}.</source>
        <comment>message</comment>
        <translation>已比较的范围：{0}。仅一期覆盖而未比较的范围：{1}。</translation>
    </message>
    <message>
        <source>A finding weighs less the farther it lies from the picture&apos;s middle.</source>
        <translation>检出项离图像中心越远，权重越低。</translation>
    </message>
    <message>
        <source>An export is not finished, and nothing of it will be written. Quit anyway?</source>
        <translation>导出尚未完成，不会写入任何文件。仍要退出吗？</translation>
    </message>
    <message>
        <source>Click corner {number} of 4 of something rectangular, such as a window or a road marking.</source>
        <translation>点击矩形物体（如窗户或路面标线）的第 {number} 个角，共 4 个。</translation>
    </message>
    <message>
        <source>Findings to review</source>
        <translation>待复核的检出项</translation>
    </message>
    <message>
        <source>For the same view, remove the later entry from the survey and relink the earlier.</source>
        <comment>message</comment>
        <translation>如果是同一画面，请从调查中移除较晚的条目，并重新关联较早的条目。</translation>
    </message>
    <message>
        <source>Full screen</source>
        <translation>全屏</translation>
    </message>
    <message>
        <source>Inspects built things from pictures, offline. What a model finds is a draft: review it.</source>
        <translation>根据图像离线检测建筑物和道路。模型的结果只是初稿，请复核。</translation>
    </message>
    <message>
        <source>JPEG, TIFF, GeoTIFF, PNG and HEIC. For roads and drones also MP4 and MOV</source>
        <translation>JPEG、TIFF、GeoTIFF、PNG 和 HEIC；道路和无人机还支持 MP4 和 MOV</translation>
    </message>
    <message>
        <source>JTG 5210-2018</source>
        <comment>term</comment>
        <translation>JTG 5210-2018</translation>
    </message>
    <message>
        <source>JTG 5210-2018 index with ASTM D6433 crack widths</source>
        <comment>term</comment>
        <translation>JTG 5210-2018 指数，裂缝宽度按 ASTM D6433</translation>
    </message>
    <message>
        <source>JTG 5210-2018 index with LTPP crack widths</source>
        <comment>term</comment>
        <translation>JTG 5210-2018 指数，裂缝宽度按 LTPP</translation>
    </message>
    <message>
        <source>Lane</source>
        <translation>车道</translation>
    </message>
    <message>
        <source>Largest findings</source>
        <translation>最大的检出项</translation>
    </message>
    <message>
        <source>Lasso</source>
        <translation>套索</translation>
    </message>
    <message>
        <source>Last</source>
        <translation>末次出现</translation>
    </message>
    <message>
        <source>Lay a grid of windows</source>
        <translation>铺设窗口网格</translation>
    </message>
    <message>
        <source>Lay windows</source>
        <translation>铺设窗口</translation>
    </message>
    <message>
        <source>Learn from your verdicts, and reclass the findings that have none</source>
        <translation>从您的判定中学习，并对尚未判定的检出项重新分类</translation>
    </message>
    <message>
        <source>Learnt from {0:,} of your verdicts.</source>
        <translation>已从您的 {0:,} 条判定中学习。</translation>
    </message>
    <message>
        <source>Least confidence</source>
        <translation>最低置信度</translation>
    </message>
    <message>
        <source>Leave an area out of every total</source>
        <translation>将一个区域排除在所有统计之外</translation>
    </message>
    <message>
        <source>Leave the planner. The plan is kept</source>
        <translation>离开航线规划，规划会保留</translation>
    </message>
    <message>
        <source>Left out</source>
        <translation>未计入</translation>
    </message>
    <message>
        <source>Legend</source>
        <translation>图例</translation>
    </message>
    <message>
        <source>Legends</source>
        <translation>图例</translation>
    </message>
    <message>
        <source>Legends (*.json)</source>
        <translation>图例 (*.json)</translation>
    </message>
    <message>
        <source>Legend…</source>
        <translation>图例…</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>长度</translation>
    </message>
    <message>
        <source>Length ({0})</source>
        <translation>长度（{0}）</translation>
    </message>
    <message>
        <source>Length {0}</source>
        <translation>长度 {0}</translation>
    </message>
    <message>
        <source>Libraries inside</source>
        <translation>内含的程序库</translation>
    </message>
    <message>
        <source>Licence</source>
        <translation>许可</translation>
    </message>
    <message>
        <source>Licences and credits</source>
        <translation>许可与致谢</translation>
    </message>
    <message>
        <source>Licences and credits…</source>
        <translation>许可与致谢…</translation>
    </message>
    <message>
        <source>Limits</source>
        <translation>局限</translation>
    </message>
    <message>
        <source>Line direction</source>
        <translation>航线方向</translation>
    </message>
    <message>
        <source>Lines</source>
        <translation>航线条数</translation>
    </message>
    <message>
        <source>List each with its folder.</source>
        <comment>message</comment>
        <translation>请连同文件夹一并列出。</translation>
    </message>
    <message>
        <source>List of pictures</source>
        <translation>图像列表</translation>
    </message>
    <message>
        <source>List the buildings, trees, vehicles, people, roads and stalls in drone videos and photos.</source>
        <comment>message</comment>
        <translation>列出无人机视频和照片中的建筑物、树木、车辆、行人、道路和摊位。</translation>
    </message>
    <message>
        <source>Live camera or stream</source>
        <translation>实时摄像头或视频流</translation>
    </message>
    <message>
        <source>Live: {0}</source>
        <translation>实时：{0}</translation>
    </message>
    <message>
        <source>Load a legend</source>
        <translation>载入图例</translation>
    </message>
    <message>
        <source>Load a severity table</source>
        <translation>载入分级表</translation>
    </message>
    <message>
        <source>Load an area…</source>
        <translation>载入测区…</translation>
    </message>
    <message>
        <source>Load area…</source>
        <translation>载入测区…</translation>
    </message>
    <message>
        <source>Load grid</source>
        <translation>载入网格</translation>
    </message>
    <message>
        <source>Load…</source>
        <translation>载入…</translation>
    </message>
    <message>
        <source>Locate the picture, then teach again.</source>
        <comment>message</comment>
        <translation>请查找该图像，然后重新示教。</translation>
    </message>
    <message>
        <source>Locate the picture.</source>
        <translation>请查找该图像。</translation>
    </message>
    <message>
        <source>Locate the picture…</source>
        <translation>查找图像…</translation>
    </message>
    <message>
        <source>Locate this picture…</source>
        <translation>查找此图像…</translation>
    </message>
    <message>
        <source>Longitudinal crack</source>
        <comment>term</comment>
        <translation>纵向裂缝</translation>
    </message>
    <message>
        <source>Loss</source>
        <translation>损失</translation>
    </message>
    <message>
        <source>Low</source>
        <translation>轻</translation>
    </message>
    <message>
        <source>Make it writable, or go on in another place; in the window, use Save As.</source>
        <comment>message</comment>
        <translation>请将其设为可写，或换个位置继续；在窗口中可使用“另存为”。</translation>
    </message>
    <message>
        <source>Make one finding of those selected</source>
        <translation>将所选检出项合并为一个</translation>
    </message>
    <message>
        <source>Mark as unreviewed</source>
        <translation>标为未复核</translation>
    </message>
    <message>
        <source>Mark the changes</source>
        <translation>标出变化</translation>
    </message>
    <message>
        <source>Masks</source>
        <translation>掩膜</translation>
    </message>
    <message>
        <source>Masonry assessed: {0}, with {1:,} bricks. Shares are of this area.</source>
        <translation>评定的砌体面积为 {0}，共 {1:,} 块砖。占比均以此面积为基数。</translation>
    </message>
    <message>
        <source>Measured accuracy</source>
        <translation>实测精度</translation>
    </message>
    <message>
        <source>Measured by</source>
        <translation>计量方式</translation>
    </message>
    <message>
        <source>Medium</source>
        <translation>中</translation>
    </message>
    <message>
        <source>Merge</source>
        <translation>合并</translation>
    </message>
    <message>
        <source>Metres</source>
        <translation>米</translation>
    </message>
    <message>
        <source>Metres per pixel</source>
        <translation>每像素米数</translation>
    </message>
    <message>
        <source>Metric</source>
        <translation>公制</translation>
    </message>
    <message>
        <source>Metric units</source>
        <translation>公制单位</translation>
    </message>
    <message>
        <source>Millimetres</source>
        <translation>毫米</translation>
    </message>
    <message>
        <source>Minimap</source>
        <translation>鹰眼图</translation>
    </message>
    <message>
        <source>Missing brick</source>
        <comment>term</comment>
        <translation>缺砖</translation>
    </message>
    <message>
        <source>Mixed</source>
        <translation>不一致</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Model: {0}, {1:.0%}</source>
        <translation>模型：{0}，{1:.0%}</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Models…</source>
        <translation>模型…</translation>
    </message>
    <message>
        <source>Mortar loss</source>
        <comment>term</comment>
        <translation>灰缝流失</translation>
    </message>
    <message>
        <source>Move</source>
        <translation>移动</translation>
    </message>
    <message>
        <source>Move a finding&apos;s corners</source>
        <translation>移动检出项的顶点</translation>
    </message>
    <message>
        <source>Move a window over the wall</source>
        <translation>在墙面上移动检测窗口</translation>
    </message>
    <message>
        <source>Move on after a verdict</source>
        <translation>判定后自动转到下一项</translation>
    </message>
    <message>
        <source>Move the pointer over the wall.</source>
        <translation>请将指针移到墙面上。</translation>
    </message>
    <message>
        <source>Move the pointer, or pan</source>
        <translation>移动指针或平移</translation>
    </message>
    <message>
        <source>Moved or changed</source>
        <translation>已移动或已更改</translation>
    </message>
    <message>
        <source>N ↑</source>
        <translation>北 ↑</translation>
    </message>
    <message>
        <source>NVIDIA&apos;s driver finds no GPU.</source>
        <comment>message</comment>
        <translation>NVIDIA 驱动程序未找到 GPU。</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Name an area that has its own totals</source>
        <translation>划定并命名单独统计的区域</translation>
    </message>
    <message>
        <source>Name the layer of buildings: {0}.</source>
        <comment>message</comment>
        <translation>请指定建筑物图层：{0}。</translation>
    </message>
    <message>
        <source>Name the zone</source>
        <translation>为分区命名</translation>
    </message>
    <message>
        <source>Never reduce the map of a very large picture</source>
        <translation>超大图像的成果图也不缩小</translation>
    </message>
    <message>
        <source>New</source>
        <comment>term</comment>
        <translation>新增</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>下一页</translation>
    </message>
    <message>
        <source>Next finding</source>
        <translation>下一个检出项</translation>
    </message>
    <message>
        <source>Next frame</source>
        <translation>下一帧</translation>
    </message>
    <message>
        <source>Next most informative finding</source>
        <translation>下一个最有学习价值的检出项</translation>
    </message>
    <message>
        <source>Next panel</source>
        <translation>下一个面板</translation>
    </message>
    <message>
        <source>Next picture</source>
        <translation>下一张图像</translation>
    </message>
    <message>
        <source>No GPS fix at this moment</source>
        <translation>此刻没有 GPS 定位</translation>
    </message>
    <message>
        <source>No finding passes these filters.</source>
        <translation>没有符合筛选条件的检出项。</translation>
    </message>
    <message>
        <source>No graph</source>
        <comment>message</comment>
        <translation>No graph</translation>
    </message>
    <message>
        <source>No masonry</source>
        <comment>term</comment>
        <translation>无砌体</translation>
    </message>
    <message>
        <source>No masonry here</source>
        <translation>此处没有砌体</translation>
    </message>
    <message>
        <source>No photo has a chainage, so each is rated alone.</source>
        <translation>所有照片都没有桩号，因此逐张评定。</translation>
    </message>
    <message>
        <source>No pictures here yet.</source>
        <translation>这里还没有图像。</translation>
    </message>
    <message>
        <source>No road</source>
        <comment>term</comment>
        <translation>无路面</translation>
    </message>
    <message>
        <source>No scale: measure in pixels</source>
        <translation>无比例尺：以像素量测</translation>
    </message>
    <message>
        <source>No scale: quantities are in pixels</source>
        <translation>无比例尺：工程量以像素计</translation>
    </message>
    <message>
        <source>No scale: sizes are in pixels</source>
        <translation>无比例尺：尺寸以像素计</translation>
    </message>
    <message>
        <source>No stretcher has been found. Inspect the wall first, or measure a distance.</source>
        <comment>message</comment>
        <translation>未找到顺砖。请先检测墙体，或量测一段距离。</translation>
    </message>
    <message>
        <source>No {0} found</source>
        <translation>未发现{0}</translation>
    </message>
    <message>
        <source>No {0} was found in this picture, so nothing was assessed.</source>
        <translation>此图像中未发现{0}，因此未作评定。</translation>
    </message>
    <message>
        <source>No.</source>
        <translation>序号</translation>
    </message>
    <message>
        <source>No.</source>
        <comment>count</comment>
        <translation>数量</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>None</source>
        <comment>term</comment>
        <translation>无</translation>
    </message>
    <message>
        <source>None stated.</source>
        <translation>未注明。</translation>
    </message>
    <message>
        <source>None stated. Measure it with soffit evaluate.</source>
        <translation>未注明。可用 soffit evaluate 测定。</translation>
    </message>
    <message>
        <source>None. {0}</source>
        <translation>无。{0}</translation>
    </message>
    <message>
        <source>None: drawn by hand</source>
        <translation>无（手绘）</translation>
    </message>
    <message>
        <source>North is up. The flight starts at {0:.5f}, {1:.5f}. </source>
        <translation>上方为北。飞行起点为 {0:.5f}, {1:.5f}。</translation>
    </message>
    <message>
        <source>Not assessed</source>
        <translation>未评定</translation>
    </message>
    <message>
        <source>Not compared</source>
        <comment>term</comment>
        <translation>未比较</translation>
    </message>
    <message>
        <source>Not detected automatically, and counted only where drawn by hand: {0}.</source>
        <translation>以下各项不会自动识别，仅统计手绘部分：{0}。</translation>
    </message>
    <message>
        <source>Not graded</source>
        <translation>未分级</translation>
    </message>
    <message>
        <source>Not in the index until you accept it.</source>
        <translation>确认后才计入指数。</translation>
    </message>
    <message>
        <source>Not inspected</source>
        <translation>未检测</translation>
    </message>
    <message>
        <source>Not inspected yet</source>
        <translation>尚未检测</translation>
    </message>
    <message>
        <source>Not rated, {0} ({1}): {2}</source>
        <translation>未评定，{0}（{1}）：{2}</translation>
    </message>
    <message>
        <source>Not to scale</source>
        <translation>不按比例</translation>
    </message>
    <message>
        <source>Notches and bumps smaller than this are smoothed away</source>
        <translation>小于此值的凹凸将被平滑</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Nothing selected</source>
        <translation>未选择</translation>
    </message>
    <message>
        <source>Nothing was added: only reviewed findings enter the library.</source>
        <comment>message</comment>
        <translation>未添加任何内容：只有已复核的检出项才能进入样本库。</translation>
    </message>
    <message>
        <source>Nothing was reclassed.</source>
        <translation>没有检出项被改类。</translation>
    </message>
    <message>
        <source>Numbers are the ids in the tables; # marks the largest.</source>
        <translation>数字为表格中的编号；# 标示最大的检出项。</translation>
    </message>
    <message>
        <source>Numbers are the ids in the tables; # marks the worst findings.</source>
        <translation>数字为表格中的编号；# 标示最严重的检出项。</translation>
    </message>
    <message>
        <source>ONNX Runtime cannot load it ({0})</source>
        <comment>message</comment>
        <translation>ONNX Runtime 无法加载（{0}）</translation>
    </message>
    <message>
        <source>ONNX Runtime could not start CUDA.</source>
        <comment>message</comment>
        <translation>ONNX Runtime 无法启动 CUDA。</translation>
    </message>
    <message>
        <source>ONNX model</source>
        <translation>ONNX 模型</translation>
    </message>
    <message>
        <source>ONNX models</source>
        <translation>ONNX 模型</translation>
    </message>
    <message>
        <source>Object</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>Object list with stills</source>
        <translation>带截图的目标清单</translation>
    </message>
    <message>
        <source>Objects</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>Objects of each class over time, and the most at once. Click or drag to move.</source>
        <translation>各类目标随时间的数量及其峰值。点击或拖动可跳转。</translation>
    </message>
    <message>
        <source>Of the area assessed</source>
        <translation>占已评定面积的比例</translation>
    </message>
    <message>
        <source>Off</source>
        <translation>关</translation>
    </message>
    <message>
        <source>On a road</source>
        <translation>位于道路上</translation>
    </message>
    <message>
        <source>On the picture</source>
        <translation>在图像上</translation>
    </message>
    <message>
        <source>One on each line</source>
        <translation>每行一个</translation>
    </message>
    <message>
        <source>One pixel is</source>
        <translation>一个像素等于</translation>
    </message>
    <message>
        <source>Only damage is outlined. Choose a damage class.</source>
        <comment>message</comment>
        <translation>只有病害才能勾绘轮廓。请选择病害类别。</translation>
    </message>
    <message>
        <source>Only for a GeoPackage with several</source>
        <translation>仅用于含多个图层的 GeoPackage</translation>
    </message>
    <message>
        <source>Only the one on screen</source>
        <translation>仅当前图像</translation>
    </message>
    <message>
        <source>Only this computer</source>
        <translation>仅本机</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Open a folder</source>
        <translation>打开文件夹</translation>
    </message>
    <message>
        <source>Open a folder with pictures directly in it.</source>
        <comment>message</comment>
        <translation>请打开直接存放图像的文件夹。</translation>
    </message>
    <message>
        <source>Open a folder…</source>
        <translation>打开文件夹…</translation>
    </message>
    <message>
        <source>Open a picture…</source>
        <translation>打开图像…</translation>
    </message>
    <message>
        <source>Open a survey</source>
        <translation>打开调查</translation>
    </message>
    <message>
        <source>Open a survey…</source>
        <translation>打开调查…</translation>
    </message>
    <message>
        <source>Open it again.</source>
        <comment>message</comment>
        <translation>请重新打开。</translation>
    </message>
    <message>
        <source>Open it, or choose another name.</source>
        <comment>message</comment>
        <translation>请打开它，或另取名称。</translation>
    </message>
    <message>
        <source>Open one survey at a time. To compare two, use the Review menu.</source>
        <translation>一次只能打开一个调查。如需比较两个调查，请使用“复核”菜单。</translation>
    </message>
    <message>
        <source>Open pictures</source>
        <translation>打开图像</translation>
    </message>
    <message>
        <source>Open pictures…</source>
        <translation>打开图像…</translation>
    </message>
    <message>
        <source>Open the generated sample</source>
        <translation>打开生成的示例</translation>
    </message>
    <message>
        <source>Open the survey and relink the picture.</source>
        <comment>message</comment>
        <translation>请打开调查并重新关联图像。</translation>
    </message>
    <message>
        <source>Opening {0}</source>
        <translation>正在打开 {0}</translation>
    </message>
    <message>
        <source>Optional</source>
        <translation>可选</translation>
    </message>
    <message>
        <source>Optional, such as 2 mm</source>
        <translation>可选，例如 2 mm</translation>
    </message>
    <message>
        <source>Origin x</source>
        <translation>原点 x</translation>
    </message>
    <message>
        <source>Origin y</source>
        <translation>原点 y</translation>
    </message>
    <message>
        <source>Other camera</source>
        <comment>message</comment>
        <translation>其他相机</translation>
    </message>
    <message>
        <source>Other pictures of this size: {0:,}. Was the camera fixed the same way for them?</source>
        <translation>另有 {0:,} 张同尺寸图像。拍摄时相机的架设方式是否相同？</translation>
    </message>
    <message>
        <source>Other work</source>
        <translation>其他工作</translation>
    </message>
    <message>
        <source>Others</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>Outline area</source>
        <translation>轮廓面积</translation>
    </message>
    <message>
        <source>Outline the buildings in aerial pictures, squared and georeferenced.</source>
        <comment>message</comment>
        <translation>提取航拍图像中的建筑物轮廓，经规则化并带地理参考。</translation>
    </message>
    <message>
        <source>Outlined: a brick, in the colour of its main class. Hatched: the damage itself. </source>
        <translation>轮廓线表示砖块，颜色为其主类别；填充图案表示病害本身。</translation>
    </message>
    <message>
        <source>Outlines that squaring has moved far from what the model saw</source>
        <translation>规则化后与模型结果相差较大的轮廓</translation>
    </message>
    <message>
        <source>Outlines with the same name make one zone</source>
        <translation>同名的轮廓合为一个分区</translation>
    </message>
    <message>
        <source>Overlay opacity</source>
        <translation>叠加不透明度</translation>
    </message>
    <message>
        <source>PCI</source>
        <translation>PCI</translation>
    </message>
    <message>
        <source>PCI = 100 − a × DR^b: a, b</source>
        <translation>PCI = 100 − a × DR^b：a，b</translation>
    </message>
    <message>
        <source>PCI, lane {0}</source>
        <translation>PCI，车道 {0}</translation>
    </message>
    <message>
        <source>PDF report</source>
        <translation>PDF 报告</translation>
    </message>
    <message>
        <source>PICTURES</source>
        <translation>图像</translation>
    </message>
    <message>
        <source>PNG map</source>
        <translation>PNG 成果图</translation>
    </message>
    <message>
        <source>Page {0}</source>
        <translation>第 {0} 页</translation>
    </message>
    <message>
        <source>Pan</source>
        <translation>平移</translation>
    </message>
    <message>
        <source>Paper</source>
        <translation>图幅</translation>
    </message>
    <message>
        <source>Paper</source>
        <comment>published</comment>
        <translation>论文</translation>
    </message>
    <message>
        <source>Part brick</source>
        <translation>非整砖</translation>
    </message>
    <message>
        <source>Parts</source>
        <comment>term</comment>
        <translation>非整砖</translation>
    </message>
    <message>
        <source>Pascal VOC</source>
        <translation>Pascal VOC</translation>
    </message>
    <message>
        <source>Perimeter {0}</source>
        <translation>周长 {0}</translation>
    </message>
    <message>
        <source>Person</source>
        <comment>term</comment>
        <translation>行人</translation>
    </message>
    <message>
        <source>Phones cannot reach this link. For them, stop and choose a network.</source>
        <translation>手机无法访问此链接。如需使用手机，请先停止，再选择网络。</translation>
    </message>
    <message>
        <source>Phones on {0} ({1})</source>
        <translation>{0} 上的手机（{1}）</translation>
    </message>
    <message>
        <source>Photo height</source>
        <translation>照片高度</translation>
    </message>
    <message>
        <source>Photo interval</source>
        <translation>拍照间隔</translation>
    </message>
    <message>
        <source>Photo width</source>
        <translation>照片宽度</translation>
    </message>
    <message>
        <source>Photo {0}</source>
        <translation>照片 {0}</translation>
    </message>
    <message>
        <source>Photos</source>
        <translation>照片</translation>
    </message>
    <message>
        <source>Photos are taken in the order of their names. Where they overlap, a stretch counts once.</source>
        <translation>照片按文件名排序。相互重叠的路段只计一次。</translation>
    </message>
    <message>
        <source>Photos {0} m apart would leave gaps, as each shows {1} m. Shorten the interval, fly slower or fly higher.</source>
        <comment>message</comment>
        <translation>照片间距 {0} m 会留下漏洞，因为每张仅覆盖 {1} m。请缩短间隔、降低航速或提高航高。</translation>
    </message>
    <message>
        <source>Photos, at an interval</source>
        <translation>定时拍照</translation>
    </message>
    <message>
        <source>Photos, by overlap</source>
        <translation>按重叠率拍照</translation>
    </message>
    <message>
        <source>Photos: {0}. Graded by {1}.</source>
        <translation>照片：{0}。分级依据：{1}。</translation>
    </message>
    <message>
        <source>Picture</source>
        <translation>图像</translation>
    </message>
    <message>
        <source>Picture library</source>
        <translation>样本库</translation>
    </message>
    <message>
        <source>Picture library…</source>
        <translation>样本库…</translation>
    </message>
    <message>
        <source>Picture: {0}. Model: {1}. Reviewed: {2}</source>
        <translation>图像：{0}。模型：{1}。已复核：{2}</translation>
    </message>
    <message>
        <source>Pictures</source>
        <translation>图像</translation>
    </message>
    <message>
        <source>Pictures and surveys ({0});;All files (*)</source>
        <translation>图像和调查 ({0});;所有文件 (*)</translation>
    </message>
    <message>
        <source>Pictures without a scale: {0}. Their sizes will be in pixels.</source>
        <translation>有 {0} 张图像没有比例尺，其尺寸将以像素计。</translation>
    </message>
    <message>
        <source>Pictures: {0}.</source>
        <translation>图像：{0}。</translation>
    </message>
    <message>
        <source>Picture…</source>
        <translation>底图…</translation>
    </message>
    <message>
        <source>Place</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>Places {0:,} of {1:,} photos</source>
        <translation>可定位 {1:,} 张照片中的 {0:,} 张</translation>
    </message>
    <message>
        <source>Plan a flight…</source>
        <translation>航线规划…</translation>
    </message>
    <message>
        <source>Play or pause</source>
        <translation>播放或暂停</translation>
    </message>
    <message>
        <source>Plot scale</source>
        <translation>出图比例</translation>
    </message>
    <message>
        <source>Pothole</source>
        <comment>term</comment>
        <translation>坑槽</translation>
    </message>
    <message>
        <source>Preparing the pictures…</source>
        <translation>正在准备图像…</translation>
    </message>
    <message>
        <source>Preparing the picture… {share:.0%}</source>
        <translation>正在准备图像… {share:.0%}</translation>
    </message>
    <message>
        <source>Press Inspect to run the model on it.</source>
        <translation>点击“检测”即可运行模型。</translation>
    </message>
    <message>
        <source>Previous</source>
        <translation>上一页</translation>
    </message>
    <message>
        <source>Previous finding</source>
        <translation>上一个检出项</translation>
    </message>
    <message>
        <source>Previous frame</source>
        <translation>上一帧</translation>
    </message>
    <message>
        <source>Previous picture</source>
        <translation>上一张图像</translation>
    </message>
    <message>
        <source>Printed in the title block of reports and drawings.</source>
        <translation>将打印在报告和图纸的标题栏中。</translation>
    </message>
    <message>
        <source>Probe window</source>
        <translation>检测窗口</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>项目名称</translation>
    </message>
    <message>
        <source>Project details</source>
        <translation>项目信息</translation>
    </message>
    <message>
        <source>Project details…</source>
        <translation>项目信息…</translation>
    </message>
    <message>
        <source>Put the tool down</source>
        <translation>退出当前工具</translation>
    </message>
    <message>
        <source>Put the video’s .SRT file beside it, and inspect it again.</source>
        <comment>message</comment>
        <translation>请将视频的 .SRT 文件放在同一文件夹，再重新检测。</translation>
    </message>
    <message>
        <source>QGroundControl plan</source>
        <comment>message</comment>
        <translation>QGroundControl 任务</translation>
    </message>
    <message>
        <source>Quantities</source>
        <translation>工程量</translation>
    </message>
    <message>
        <source>Quantities are for the whole picture.</source>
        <translation>工程量按整张图像统计。</translation>
    </message>
    <message>
        <source>Quantities are summed over the pictures, so what two of them show counts twice.</source>
        <translation>工程量按各图像累加，两张图像都拍到的部分会重复计入。</translation>
    </message>
    <message>
        <source>Quantities: pictures with a scale</source>
        <translation>工程量：有比例尺的图像</translation>
    </message>
    <message>
        <source>Quantities: pictures without a scale</source>
        <translation>工程量：无比例尺的图像</translation>
    </message>
    <message>
        <source>Quantity</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>Quote decimal commas.</source>
        <comment>message</comment>
        <translation>请给含小数逗号的值加引号。</translation>
    </message>
    <message>
        <source>RECENT SURVEYS</source>
        <translation>最近的调查</translation>
    </message>
    <message>
        <source>ROUTE</source>
        <translation>路线</translation>
    </message>
    <message>
        <source>Rated, {0}</source>
        <translation>评定面积，{0}</translation>
    </message>
    <message>
        <source>Rating the sections</source>
        <translation>正在评定路段</translation>
    </message>
    <message>
        <source>Ravelling</source>
        <comment>term</comment>
        <translation>松散</translation>
    </message>
    <message>
        <source>Ravelling is unchecked against an engineer&apos;s labels. It enters the index only once you accept it.</source>
        <comment>term</comment>
        <translation>松散尚未对照工程师的标注验证，经您确认后才计入指数。</translation>
    </message>
    <message>
        <source>Reading the findings…</source>
        <translation>正在读取检出项…</translation>
    </message>
    <message>
        <source>Reading the labels…</source>
        <translation>正在读取标注…</translation>
    </message>
    <message>
        <source>Real time</source>
        <translation>实时</translation>
    </message>
    <message>
        <source>Recent surveys</source>
        <translation>最近的调查</translation>
    </message>
    <message>
        <source>Reclass</source>
        <translation>改类</translation>
    </message>
    <message>
        <source>Reclass, in the legend&apos;s order</source>
        <translation>按图例顺序改类</translation>
    </message>
    <message>
        <source>Reclassed {0}.</source>
        <translation>已改类：{0}。</translation>
    </message>
    <message>
        <source>Recording {0}</source>
        <translation>正在录制 {0}</translation>
    </message>
    <message>
        <source>Rectify from four points</source>
        <translation>四点透视校正</translation>
    </message>
    <message>
        <source>Rectifying needs four points. Pick the corners of something rectangular.</source>
        <comment>message</comment>
        <translation>透视校正需要四个点。请选取矩形物体的四角。</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>重做</translation>
    </message>
    <message>
        <source>Reference</source>
        <translation>项目编号</translation>
    </message>
    <message>
        <source>Refine edges when inspecting</source>
        <translation>检测时细化边缘</translation>
    </message>
    <message>
        <source>Register</source>
        <translation>台账</translation>
    </message>
    <message>
        <source>Register&apos;s layer</source>
        <translation>台账图层</translation>
    </message>
    <message>
        <source>Reject</source>
        <translation>剔除</translation>
    </message>
    <message>
        <source>Rejected</source>
        <translation>已剔除</translation>
    </message>
    <message>
        <source>Relink it in the survey.</source>
        <comment>message</comment>
        <translation>请在调查中重新关联。</translation>
    </message>
    <message>
        <source>Remark</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Remove Soffit&apos;s copy of this model? The file that it came from is left alone.</source>
        <translation>移除 Soffit 保存的此模型副本？原文件不受影响。</translation>
    </message>
    <message>
        <source>Remove area</source>
        <translation>移除区域</translation>
    </message>
    <message>
        <source>Remove class</source>
        <translation>移除类别</translation>
    </message>
    <message>
        <source>Remove one.</source>
        <comment>message</comment>
        <translation>请删除其中一个。</translation>
    </message>
    <message>
        <source>Remove picture</source>
        <translation>移除图像</translation>
    </message>
    <message>
        <source>Remove selected</source>
        <translation>移除所选</translation>
    </message>
    <message>
        <source>Remove the selected labels ({0}) from the library? This cannot be undone.</source>
        <translation>从样本库中移除所选的 {0} 个标注？此操作无法撤销。</translation>
    </message>
    <message>
        <source>Remove this class</source>
        <translation>移除此类别</translation>
    </message>
    <message>
        <source>Remove this picture from the survey</source>
        <translation>从调查中移除此图像</translation>
    </message>
    <message>
        <source>Removed</source>
        <comment>term</comment>
        <translation>拆除</translation>
    </message>
    <message>
        <source>Removing</source>
        <translation>正在移除</translation>
    </message>
    <message>
        <source>Rename the area</source>
        <translation>重命名区域</translation>
    </message>
    <message>
        <source>Rename…</source>
        <translation>重命名…</translation>
    </message>
    <message>
        <source>Reopen now</source>
        <translation>立即重新打开</translation>
    </message>
    <message>
        <source>Replaces the area</source>
        <translation>将替换现有测区</translation>
    </message>
    <message>
        <source>Reset</source>
        <translation>重置</translation>
    </message>
    <message>
        <source>Reshape</source>
        <translation>修形</translation>
    </message>
    <message>
        <source>Restore it from a copy; it has not been changed.</source>
        <comment>message</comment>
        <translation>请从副本恢复；该文件未被改动。</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Revert</source>
        <translation>还原</translation>
    </message>
    <message>
        <source>Review</source>
        <translation>复核</translation>
    </message>
    <message>
        <source>Review the most informative</source>
        <translation>复核最有学习价值的项</translation>
    </message>
    <message>
        <source>Reviewed</source>
        <translation>已复核</translation>
    </message>
    <message>
        <source>Road</source>
        <comment>term</comment>
        <translation>道路</translation>
    </message>
    <message>
        <source>Route</source>
        <translation>航程</translation>
    </message>
    <message>
        <source>Run the model on this picture. Your verdicts are kept</source>
        <translation>对此图像运行模型。您的判定会保留</translation>
    </message>
    <message>
        <source>SLIDING WINDOWS</source>
        <translation>滑动窗口</translation>
    </message>
    <message>
        <source>SOFFIT_DEVICE is set to cpu.</source>
        <comment>message</comment>
        <translation>SOFFIT_DEVICE 已设为 cpu。</translation>
    </message>
    <message>
        <source>SQUARING</source>
        <translation>规则化</translation>
    </message>
    <message>
        <source>SVM with the {0} kernel, for roads</source>
        <comment>message</comment>
        <translation>{0} 核 SVM（用于路面）</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Save a copy</source>
        <translation>保存副本</translation>
    </message>
    <message>
        <source>Save a copy…</source>
        <translation>保存副本…</translation>
    </message>
    <message>
        <source>Save as a model</source>
        <translation>保存为模型</translation>
    </message>
    <message>
        <source>Save as…</source>
        <translation>另存为…</translation>
    </message>
    <message>
        <source>Save for other surveys…</source>
        <translation>保存供其他调查使用…</translation>
    </message>
    <message>
        <source>Save grid</source>
        <translation>保存网格</translation>
    </message>
    <message>
        <source>Save it as “CSV UTF-8”.</source>
        <comment>message</comment>
        <translation>请另存为“CSV UTF-8”。</translation>
    </message>
    <message>
        <source>Save it without thousands separators.</source>
        <comment>message</comment>
        <translation>请去掉千位分隔符后保存。</translation>
    </message>
    <message>
        <source>Save the area again as KML or GeoJSON.</source>
        <comment>message</comment>
        <translation>请将测区重新保存为 KML 或 GeoJSON。</translation>
    </message>
    <message>
        <source>Save the area in one of these formats.</source>
        <comment>message</comment>
        <translation>请将测区保存为其中一种格式。</translation>
    </message>
    <message>
        <source>Save the buildings again as GeoPackage, GeoJSON or Shapefile.</source>
        <comment>message</comment>
        <translation>请将建筑物重新保存为 GeoPackage、GeoJSON 或 Shapefile。</translation>
    </message>
    <message>
        <source>Save the grid for other pictures</source>
        <translation>保存网格供其他图像使用</translation>
    </message>
    <message>
        <source>Save the legend</source>
        <translation>保存图例</translation>
    </message>
    <message>
        <source>Save the survey as</source>
        <translation>调查另存为</translation>
    </message>
    <message>
        <source>Save the table</source>
        <translation>保存分级表</translation>
    </message>
    <message>
        <source>Save what was taught as a model…</source>
        <translation>将示教结果保存为模型…</translation>
    </message>
    <message>
        <source>Saved {0}. For the next survey, choose it under Tools &gt; Models or give it to --model.</source>
        <translation>已保存 {0}。下次调查时可在“工具 &gt; 模型”中选用，或传给 --model。</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>保存…</translation>
    </message>
    <message>
        <source>Say how the model was trained. Soffit keeps a described copy; your file is not changed.</source>
        <translation>请说明模型的训练方式。Soffit 会保存一份带说明的副本，不改动您的文件。</translation>
    </message>
    <message>
        <source>Scale</source>
        <translation>比例尺</translation>
    </message>
    <message>
        <source>Scale</source>
        <comment>of a drawing</comment>
        <translation>比例</translation>
    </message>
    <message>
        <source>Scale from brick size</source>
        <translation>按砖的尺寸估算比例尺</translation>
    </message>
    <message>
        <source>Scale from two points</source>
        <translation>两点标定比例尺</translation>
    </message>
    <message>
        <source>Seconds between frames</source>
        <translation>抽帧间隔（秒）</translation>
    </message>
    <message>
        <source>Section</source>
        <translation>路段</translation>
    </message>
    <message>
        <source>Section length</source>
        <translation>路段长度</translation>
    </message>
    <message>
        <source>Sections</source>
        <translation>路段</translation>
    </message>
    <message>
        <source>Sections and strip chart</source>
        <translation>路段与条带图</translation>
    </message>
    <message>
        <source>See the bare picture</source>
        <translation>查看原图</translation>
    </message>
    <message>
        <source>Seen {0} to {1}, best at {2}</source>
        <translation>出现于 {0} 至 {1}，{2} 处最清晰</translation>
    </message>
    <message>
        <source>Seen {0} to {1}; still at {2}</source>
        <translation>出现于 {0} 至 {1}；截图时间 {2}</translation>
    </message>
    <message>
        <source>Segmenter</source>
        <translation>分割模型</translation>
    </message>
    <message>
        <source>Select</source>
        <translation>选择</translation>
    </message>
    <message>
        <source>Select all listed</source>
        <translation>全选列出的项</translation>
    </message>
    <message>
        <source>Select by click or box</source>
        <translation>点击或框选</translation>
    </message>
    <message>
        <source>Select by drawing round findings</source>
        <translation>圈选检出项</translation>
    </message>
    <message>
        <source>Select none</source>
        <translation>取消选择</translation>
    </message>
    <message>
        <source>Select the poor fits ({0})</source>
        <translation>选择拟合不佳的（{0}）</translation>
    </message>
    <message>
        <source>Select two or more bricks, or two or more damage regions, to merge.</source>
        <comment>message</comment>
        <translation>请选择两块以上的砖，或两个以上的病害区域进行合并。</translation>
    </message>
    <message>
        <source>Sensor width</source>
        <translation>传感器宽度</translation>
    </message>
    <message>
        <source>Set depth</source>
        <comment>message</comment>
        <translation>设置深度</translation>
    </message>
    <message>
        <source>Set scale</source>
        <translation>设置比例尺</translation>
    </message>
    <message>
        <source>Set severity</source>
        <translation>设置损坏程度</translation>
    </message>
    <message>
        <source>Set the scale</source>
        <translation>设置比例尺</translation>
    </message>
    <message>
        <source>Set the scale from two points</source>
        <translation>用两点标定比例尺</translation>
    </message>
    <message>
        <source>Settings and unnamed surveys: {0}</source>
        <translation>设置和未命名的调查：{0}</translation>
    </message>
    <message>
        <source>Severity</source>
        <translation>损坏程度</translation>
    </message>
    <message>
        <source>Severity table</source>
        <translation>损坏程度分级表</translation>
    </message>
    <message>
        <source>Severity table…</source>
        <translation>损坏程度分级表…</translation>
    </message>
    <message>
        <source>Severity undetermined: {0}</source>
        <translation>损坏程度待定：{0}</translation>
    </message>
    <message>
        <source>Severity {0} ({1})</source>
        <translation>损坏程度：{0}（{1}）</translation>
    </message>
    <message>
        <source>Severity…</source>
        <translation>分级…</translation>
    </message>
    <message>
        <source>Shapefile</source>
        <translation>Shapefile</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>占比</translation>
    </message>
    <message>
        <source>Share of the masonry</source>
        <translation>占砌体面积的比例</translation>
    </message>
    <message>
        <source>Sheet</source>
        <translation>图号</translation>
    </message>
    <message>
        <source>Show only the chosen class, on white</source>
        <translation>在白底上仅显示所选类别</translation>
    </message>
    <message>
        <source>Show the folder</source>
        <translation>打开文件夹</translation>
    </message>
    <message>
        <source>Show the link and the inbox</source>
        <translation>显示链接和收件箱</translation>
    </message>
    <message>
        <source>Show the raw outlines</source>
        <translation>显示原始轮廓</translation>
    </message>
    <message>
        <source>Side overlap</source>
        <translation>旁向重叠率</translation>
    </message>
    <message>
        <source>Side panel</source>
        <translation>侧面板</translation>
    </message>
    <message>
        <source>Site</source>
        <translation>地点</translation>
    </message>
    <message>
        <source>Sites to pick from</source>
        <translation>可选地点</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>规模</translation>
    </message>
    <message>
        <source>Size of a pixel</source>
        <translation>像素尺寸</translation>
    </message>
    <message>
        <source>Sizes can be compared only when every picture of both surveys has a scale.</source>
        <translation>只有两次调查的所有图像都有比例尺时，才能比较尺寸。</translation>
    </message>
    <message>
        <source>Small VGG, as published for roads</source>
        <comment>message</comment>
        <translation>小型 VGG（论文中的路面网络）</translation>
    </message>
    <message>
        <source>Snaps the model&apos;s edges to those of the picture. Slower, and seldom better</source>
        <translation>将模型的边缘贴合到图像边缘。速度较慢，且通常改善不大</translation>
    </message>
    <message>
        <source>Soffit&apos;s buildings model</source>
        <comment>message</comment>
        <translation>Soffit 建筑物模型</translation>
    </message>
    <message>
        <source>Soffit&apos;s drone model</source>
        <comment>message</comment>
        <translation>Soffit 无人机模型</translation>
    </message>
    <message>
        <source>Soffit&apos;s road model</source>
        <comment>message</comment>
        <translation>Soffit 路面模型</translation>
    </message>
    <message>
        <source>Soffit&apos;s wall model</source>
        <comment>message</comment>
        <translation>Soffit 砖墙模型</translation>
    </message>
    <message>
        <source>Solid</source>
        <translation>实心</translation>
    </message>
    <message>
        <source>Some findings are classed as {0}. Reclass or delete them first.</source>
        <comment>message</comment>
        <translation>有检出项属于{0}。请先改类或删除。</translation>
    </message>
    <message>
        <source>Some ravelling awaits your verdict and is not in the index.</source>
        <translation>部分松散有待您判定，尚未计入指数。</translation>
    </message>
    <message>
        <source>Sound</source>
        <comment>term</comment>
        <translation>完好</translation>
    </message>
    <message>
        <source>Source of scale</source>
        <translation>比例尺来源</translation>
    </message>
    <message>
        <source>Sources</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>Space</source>
        <translation>空格</translation>
    </message>
    <message>
        <source>Spacing</source>
        <translation>间距</translation>
    </message>
    <message>
        <source>Spalling</source>
        <comment>term</comment>
        <translation>剥落</translation>
    </message>
    <message>
        <source>Speed</source>
        <translation>航速</translation>
    </message>
    <message>
        <source>Split</source>
        <translation>拆分</translation>
    </message>
    <message>
        <source>Split it.</source>
        <comment>message</comment>
        <translation>请将其分幅。</translation>
    </message>
    <message>
        <source>Split the area, fly higher or ask for less overlap.</source>
        <comment>message</comment>
        <translation>请拆分测区、提高航高或降低重叠率。</translation>
    </message>
    <message>
        <source>Squaring</source>
        <translation>正在规则化</translation>
    </message>
    <message>
        <source>Squaring did not suit this roof. Check its outline.</source>
        <translation>此屋顶不适合规则化，请检查其轮廓。</translation>
    </message>
    <message>
        <source>Squaring tolerance</source>
        <translation>规则化容差</translation>
    </message>
    <message>
        <source>Stack</source>
        <translation>通缝</translation>
    </message>
    <message>
        <source>Stall</source>
        <comment>term</comment>
        <translation>摊位</translation>
    </message>
    <message>
        <source>Stalls: the model knows round parasols only.</source>
        <comment>term</comment>
        <translation>摊位：模型只能识别圆形遮阳伞。</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>起点</translation>
    </message>
    <message>
        <source>Start collecting</source>
        <translation>开始收集</translation>
    </message>
    <message>
        <source>Start collecting, and scan the code with a phone. Photos appear here as they arrive.</source>
        <translation>开始收集后，用手机扫描二维码。收到的照片会显示在这里。</translation>
    </message>
    <message>
        <source>Start from…</source>
        <translation>选用模板…</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Step the window</source>
        <translation>步进窗口</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Stop and review</source>
        <translation>停止并复核</translation>
    </message>
    <message>
        <source>Stop that first, or just screen its photos.</source>
        <comment>message</comment>
        <translation>请先停止它，或仅筛选其照片。</translation>
    </message>
    <message>
        <source>Stopped. Resume goes on from the last point of the curves.</source>
        <translation>已停止。点击“继续”可从曲线的最后一点接着训练。</translation>
    </message>
    <message>
        <source>Stopping…</source>
        <translation>正在停止…</translation>
    </message>
    <message>
        <source>Stretcher</source>
        <translation>顺砖</translation>
    </message>
    <message>
        <source>Stretcher</source>
        <comment>bond</comment>
        <translation>全顺</translation>
    </message>
    <message>
        <source>Stretcher or header window</source>
        <translation>切换顺砖、丁砖窗口</translation>
    </message>
    <message>
        <source>Stretchers</source>
        <comment>term</comment>
        <translation>顺砖</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>概要</translation>
    </message>
    <message>
        <source>Surveyor</source>
        <translation>调查人</translation>
    </message>
    <message>
        <source>Surveys</source>
        <translation>调查</translation>
    </message>
    <message>
        <source>Surveys (*.soffit);;All files (*)</source>
        <translation>调查 (*.soffit);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Suspected unpermitted, 20 to 50 m</source>
        <comment>message</comment>
        <translation>疑似违建，20 至 50 m</translation>
    </message>
    <message>
        <source>Suspected unpermitted, 50 to 100 m</source>
        <comment>message</comment>
        <translation>疑似违建，50 至 100 m</translation>
    </message>
    <message>
        <source>Suspected unpermitted, over 100 m</source>
        <comment>message</comment>
        <translation>疑似违建，100 m 以上</translation>
    </message>
    <message>
        <source>Suspected unpermitted, under 20 m</source>
        <comment>message</comment>
        <translation>疑似违建，20 m 以下</translation>
    </message>
    <message>
        <source>System language</source>
        <translation>跟随系统语言</translation>
    </message>
    <message>
        <source>TO VISIT</source>
        <translation>待现场核查</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Table of findings</source>
        <translation>检出项表格</translation>
    </message>
    <message>
        <source>Tables</source>
        <translation>分级表</translation>
    </message>
    <message>
        <source>Tables (*.csv *.txt *.tsv)</source>
        <translation>表格 (*.csv *.txt *.tsv)</translation>
    </message>
    <message>
        <source>Tables (*.json)</source>
        <translation>分级表 (*.json)</translation>
    </message>
    <message>
        <source>Tag</source>
        <translation>标记</translation>
    </message>
    <message>
        <source>Tagged and flagged</source>
        <translation>标记与提示</translation>
    </message>
    <message>
        <source>Tagged, flagged or noted</source>
        <translation>有标记、提示或备注的目标</translation>
    </message>
    <message>
        <source>Take back a corner</source>
        <translation>撤回一个顶点</translation>
    </message>
    <message>
        <source>Taking frames</source>
        <translation>正在抽帧</translation>
    </message>
    <message>
        <source>Taught in a {0} survey.</source>
        <translation>在 {0} 调查中示教得到。</translation>
    </message>
    <message>
        <source>Teach</source>
        <translation>示教</translation>
    </message>
    <message>
        <source>Teach and save it again.</source>
        <comment>message</comment>
        <translation>请重新示教并保存。</translation>
    </message>
    <message>
        <source>Teach from the picture library too</source>
        <translation>示教时也使用样本库</translation>
    </message>
    <message>
        <source>Teaching</source>
        <translation>正在示教</translation>
    </message>
    <message>
        <source>Terrain, obstacles and airspace are not checked, and no mission from Soffit has been flown. Look it over in your flight app first.</source>
        <translation>未检查地形、障碍物和空域，Soffit 生成的航线也未经实飞验证。请先在飞行应用中仔细检查。</translation>
    </message>
    <message>
        <source>That area is no longer in the survey.</source>
        <comment>message</comment>
        <translation>该区域已不在调查中。</translation>
    </message>
    <message>
        <source>That does not fit: {0}.</source>
        <translation>与模型不符：{0}。</translation>
    </message>
    <message>
        <source>That is no camera number or stream address. Give a number such as 0, or an address that starts with one of {0}.</source>
        <comment>message</comment>
        <translation>这不是摄像头编号或视频流地址。请输入编号（如 0），或以下列之一开头的地址：{0}。</translation>
    </message>
    <message>
        <source>That line cut nothing. Start and end it outside the finding.</source>
        <translation>这条线没有切到任何检出项。请从检出项外侧起止。</translation>
    </message>
    <message>
        <source>That makes a pixel {0} m, but here it must be from {1} mm to {2} m. Check the number and its unit.</source>
        <comment>message</comment>
        <translation>这样一个像素为 {0} m，但此处必须在 {1} mm 到 {2} m 之间。请检查数值和单位。</translation>
    </message>
    <message>
        <source>That of the model it was taught on: see its card.</source>
        <comment>message</comment>
        <translation>与示教所基于的模型相同：见其说明卡。</translation>
    </message>
    <message>
        <source>That outline encloses nothing. Draw round an area.</source>
        <comment>message</comment>
        <translation>该轮廓未围成区域。请圈出一个区域。</translation>
    </message>
    <message>
        <source>That picture is no longer in the survey.</source>
        <comment>message</comment>
        <translation>该图像已不在调查中。</translation>
    </message>
    <message>
        <source>That was the last of them. Press Teach again.</source>
        <translation>已是最后一项。请再次点击“示教”。</translation>
    </message>
    <message>
        <source>The GPU failed or ran out of memory, and the CPU took over. See {0}.</source>
        <comment>message</comment>
        <translation>GPU 出错或显存不足，已改用 CPU。详见 {0}。</translation>
    </message>
    <message>
        <source>The area has {0} parts, and the route crosses the ground between them.</source>
        <comment>message</comment>
        <translation>测区分为 {0} 个部分，航线会经过其间的地面。</translation>
    </message>
    <message>
        <source>The area has {0} separate parts. Draw one outline round them.</source>
        <comment>message</comment>
        <translation>测区有 {0} 个互不相连的部分。请用一个轮廓将其圈入。</translation>
    </message>
    <message>
        <source>The area is empty. Outline it with a polygon.</source>
        <comment>message</comment>
        <translation>测区为空。请用多边形圈定。</translation>
    </message>
    <message>
        <source>The area is not on the picture, so it is shown by itself.</source>
        <translation>测区不在图像范围内，因此单独显示。</translation>
    </message>
    <message>
        <source>The area is only {0} m². Outline at least {1} m².</source>
        <comment>message</comment>
        <translation>测区仅 {0} m²。请至少圈定 {1} m²。</translation>
    </message>
    <message>
        <source>The area is too narrow for a line in this direction. Widen it or turn the lines.</source>
        <comment>message</comment>
        <translation>测区过窄，无法沿此方向布设航线。请加宽测区或调整航线方向。</translation>
    </message>
    <message>
        <source>The area is {0} km across. Plan at most {1} km at a time.</source>
        <comment>message</comment>
        <translation>测区跨度为 {0} km。一次最多规划 {1} km。</translation>
    </message>
    <message>
        <source>The area or length of the damage itself</source>
        <translation>病害本身的面积或长度</translation>
    </message>
    <message>
        <source>The area&apos;s outline crosses itself. Put its corners in order round the edge.</source>
        <comment>message</comment>
        <translation>测区轮廓自相交。请沿边界依次排列顶点。</translation>
    </message>
    <message>
        <source>The class name {0} must be 1 to 60 letters, digits or underscores.</source>
        <comment>message</comment>
        <translation>类别名称 {0} 必须由 1 至 60 个文字、数字或下划线组成。</translation>
    </message>
    <message>
        <source>The class {0} needs a label.</source>
        <comment>message</comment>
        <translation>类别 {0} 需要显示名称。</translation>
    </message>
    <message>
        <source>The colour {0} of {1} must have the form #rrggbb.</source>
        <comment>message</comment>
        <translation>{1} 的颜色 {0} 必须写成 #rrggbb 形式。</translation>
    </message>
    <message>
        <source>The corner {0}, {1} is not a longitude and latitude. Save the area in WGS 84, longitude first.</source>
        <comment>message</comment>
        <translation>顶点 {0}, {1} 不是经纬度。请以 WGS 84 保存测区，经度在前。</translation>
    </message>
    <message>
        <source>The crack width, factor and exponent must be above zero.</source>
        <comment>message</comment>
        <translation>裂缝影响宽度、系数和指数必须大于零。</translation>
    </message>
    <message>
        <source>The direction of travel in this photo. Longitudinal cracks run along it</source>
        <translation>此照片中的行车方向。纵向裂缝沿此方向延伸</translation>
    </message>
    <message>
        <source>The direction that needs the fewest lines</source>
        <translation>航线条数最少的方向</translation>
    </message>
    <message>
        <source>The earlier survey</source>
        <translation>以往的调查</translation>
    </message>
    <message>
        <source>The exponent must be at most {0}.</source>
        <comment>message</comment>
        <translation>指数不能大于 {0}。</translation>
    </message>
    <message>
        <source>The faces of all bricks that have this class, as a share of the masonry assessed</source>
        <translation>带有此类别的所有砖面占已评定砌体的比例</translation>
    </message>
    <message>
        <source>The findings that you have judged on the open survey&apos;s phone photos</source>
        <translation>您在当前调查的手机照片上已判定的检出项</translation>
    </message>
    <message>
        <source>The first {0:,} of {1:,}. The CSV export has them all.</source>
        <translation>仅列出前 {0:,} 个，共 {1:,} 个。完整列表见 CSV 导出。</translation>
    </message>
    <message>
        <source>The flight needs about {0} batteries.</source>
        <comment>message</comment>
        <translation>此次飞行约需 {0} 块电池。</translation>
    </message>
    <message>
        <source>The flights to the start and home are straight, and may cross what is cut out.</source>
        <comment>message</comment>
        <translation>前往起点和返航均为直线，可能经过已挖除的区域。</translation>
    </message>
    <message>
        <source>The folder for the field-visit list</source>
        <translation>保存现场核查清单的文件夹</translation>
    </message>
    <message>
        <source>The folder has no name for class {0}. Give one, as in --rename {1}=crack.</source>
        <comment>message</comment>
        <translation>文件夹中类别 {0} 没有名称。请指定，例如 --rename {1}=crack。</translation>
    </message>
    <message>
        <source>The four points cannot be a rectangle&apos;s corners: one is in line with the others or inside them. Pick them again.</source>
        <comment>message</comment>
        <translation>这四个点不可能是矩形的四角：有一点与其他点共线或位于其内部。请重新选取。</translation>
    </message>
    <message>
        <source>The frame with the most objects. Each is counted once, however many frames show it.</source>
        <translation>图为目标最多的一帧。每个目标无论出现在多少帧中都只计一次。</translation>
    </message>
    <message>
        <source>The grid has no {0}</source>
        <comment>message</comment>
        <translation>网格缺少 {0}</translation>
    </message>
    <message>
        <source>The grid is fitted once an inspection has found the bricks.</source>
        <translation>检测出砖块后才能拟合网格。</translation>
    </message>
    <message>
        <source>The grid will be fitted to the bricks once they are found.</source>
        <translation>检出砖块后将自动拟合网格。</translation>
    </message>
    <message>
        <source>The joint must leave at least 4 px of the course for the brick.</source>
        <translation>扣除灰缝后，每皮须至少为砖留出 4 像素。</translation>
    </message>
    <message>
        <source>The language changes when the window is next opened.</source>
        <translation>语言将在下次打开窗口时切换。</translation>
    </message>
    <message>
        <source>The last area is not on this picture. Undo brings it back.</source>
        <translation>上次的测区不在此图像上。可通过“撤销”恢复。</translation>
    </message>
    <message>
        <source>The legend has no class named {0}. Add it first.</source>
        <comment>message</comment>
        <translation>图例中没有名为 {0} 的类别。请先添加。</translation>
    </message>
    <message>
        <source>The library gave {0:,} more.</source>
        <translation>样本库另提供了 {0:,} 条。</translation>
    </message>
    <message>
        <source>The line does not divide the finding. Draw it right across.</source>
        <comment>message</comment>
        <translation>这条线未切开检出项。请完全穿过它。</translation>
    </message>
    <message>
        <source>The minimum and seriousness of {0} must be 0 or more.</source>
        <comment>message</comment>
        <translation>{0} 的下限和严重度不能小于 0。</translation>
    </message>
    <message>
        <source>The model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>The model looks for {0}; “{1}” means only that none of these was found. Findings that have not been reviewed are its draft. Rejected findings and excluded areas are in no quantity.</source>
        <translation>模型识别的是{0}；“{1}”仅表示未发现上述各项。未经复核的检出项是模型的初步结果。已剔除的检出项和排除区不计入任何工程量。</translation>
    </message>
    <message>
        <source>The model&apos;s classes: {0}. Findings that have not been reviewed are its draft. Rejected findings and excluded areas are in no quantity.</source>
        <translation>模型的类别：{0}。未复核的检出项是模型的初稿。已剔除的检出项和排除区不计入任何工程量。</translation>
    </message>
    <message>
        <source>The open survey</source>
        <translation>当前调查</translation>
    </message>
    <message>
        <source>The photo server did not start. Run `soffit collect` in a terminal to see why.</source>
        <comment>message</comment>
        <translation>照片服务未能启动。请在终端运行 `soffit collect` 查看原因。</translation>
    </message>
    <message>
        <source>The photo server has stopped. Every photo with a receipt is safe. Start it again.</source>
        <translation>照片服务已停止。已有回执的照片均已保存。请重新启动。</translation>
    </message>
    <message>
        <source>The picture is recorded beside the survey, as the evidence for what is found.</source>
        <translation>画面将录制在调查文件旁，作为检出结果的证据。</translation>
    </message>
    <message>
        <source>The picture was lost. Reconnecting… What has been found is kept.</source>
        <translation>画面中断，正在重新连接… 已检出的结果会保留。</translation>
    </message>
    <message>
        <source>The plan would need about {0} {1}, and can hold {2}. Fly higher, ask for less overlap or split the area.</source>
        <comment>message</comment>
        <translation>此规划约需 {0} {1}，上限为 {2}。请提高航高、降低重叠率或拆分测区。</translation>
    </message>
    <message>
        <source>The plan would need {0} flights, and can have {1}. {2}</source>
        <comment>message</comment>
        <translation>此规划需要 {0} 个架次，最多只能有 {1} 个。{2}</translation>
    </message>
    <message>
        <source>The published grid: 480×105 and 210×105 px in Flemish bond</source>
        <translation>论文中的网格：480×105 和 210×105 像素，梅花丁砌法</translation>
    </message>
    <message>
        <source>The register covers the whole picture</source>
        <translation>台账覆盖整张图像</translation>
    </message>
    <message>
        <source>The route is too long for one {0} file, and is split into {1} flights. Each begins where the one before ends, and is reached in a straight line.</source>
        <comment>message</comment>
        <translation>航线过长，一个 {0} 文件容纳不下，已拆分为 {1} 个架次。每个架次从上一架次的终点开始，飞行器沿直线飞往该点。</translation>
    </message>
    <message>
        <source>The scale now holds for {0:,} pictures. Undo takes it back.</source>
        <translation>此比例尺已用于 {0:,} 张图像。可通过“撤销”恢复。</translation>
    </message>
    <message>
        <source>The scale on the ground</source>
        <translation>地面分辨率</translation>
    </message>
    <message>
        <source>The stretchers found are taken to have this length, without the joint. Old bricks vary, so the scale is marked as an estimate wherever it appears.</source>
        <translation>假定检出的顺砖为此长度（不含灰缝）。古砖尺寸不一，因此该比例尺在各处均标为估算值。</translation>
    </message>
    <message>
        <source>The surest of each class</source>
        <translation>各类中置信度最高的目标</translation>
    </message>
    <message>
        <source>The table needs a name.</source>
        <comment>message</comment>
        <translation>分级表需要名称。</translation>
    </message>
    <message>
        <source>The tolerance must be from 0 to {0} m. Check its unit.</source>
        <comment>message</comment>
        <translation>容差必须在 0 至 {0} m 之间。请检查单位。</translation>
    </message>
    <message>
        <source>The two points are in the same place. Pick points far apart.</source>
        <comment>message</comment>
        <translation>两点重合。请选择相距较远的两点。</translation>
    </message>
    <message>
        <source>The two points are {0:,.1f} px apart. How far apart are they really?</source>
        <translation>两点相距 {0:,.1f} 像素。实际距离是多少？</translation>
    </message>
    <message>
        <source>The verdict is the class of the finding with the greatest length, or root of its area, times its weight ({0}).</source>
        <translation>判定取长度（或面积的平方根）与权重之积最大的检出项所属类别（权重：{0}）。</translation>
    </message>
    <message>
        <source>The verdict is the most serious class found and, among equals, the one with the most area.</source>
        <translation>判定取所发现的最严重类别；严重度相同时，取面积最大者。</translation>
    </message>
    <message>
        <source>The verdict is the most serious damage found and, among equals, the most extensive. A class counts if one brick has it, or if one region, in a joint or not, reaches its minimum: {0}. Unreviewed findings count from {1:.0%} confidence.</source>
        <translation>判定取所发现的最严重病害；严重度相同时，取范围最大者。某类别只要出现在一块砖上，或有一个区域（不论是否位于灰缝）达到下限，即计入：{0}。未复核的结果，置信度不低于 {1:.0%} 时才计入。</translation>
    </message>
    <message>
        <source>The width table needs rising limits, and one more category than limits.</source>
        <comment>message</comment>
        <translation>宽度分级表的限值必须递增，且等级数比限值多一个。</translation>
    </message>
    <message>
        <source>The window is pinned. Arrow keys step it along the scan; a click lets it go.</source>
        <translation>窗口已固定。方向键沿扫描路线步进；点击可解除固定。</translation>
    </message>
    <message>
        <source>The {0} needs CUDA&apos;s libraries: install the CUDA edition or the `cuda` extra.</source>
        <comment>message</comment>
        <translation>{0} 需要 CUDA 库：请安装 CUDA 版或 `cuda` 可选组件。</translation>
    </message>
    <message>
        <source>The {0} needs NVIDIA&apos;s driver 580 or later.</source>
        <comment>message</comment>
        <translation>{0} 需要 580 或更高版本的 NVIDIA 驱动程序。</translation>
    </message>
    <message>
        <source>The {0} needs Soffit&apos;s CUDA edition.</source>
        <comment>message</comment>
        <translation>{0} 需要 Soffit 的 CUDA 版。</translation>
    </message>
    <message>
        <source>The {0} pictures with the most damage follow. The folder export has a map of each.</source>
        <translation>以下是病害最多的 {0} 张图像。导出文件夹可获得每张图像的成果图。</translation>
    </message>
    <message>
        <source>Their area ({0})</source>
        <translation>砖面积 ({0})</translation>
    </message>
    <message>
        <source>There are no bricks to fit a grid to. Type the sizes or drag the handles.</source>
        <comment>message</comment>
        <translation>没有可用于拟合网格的砖块。请输入尺寸或拖动控制点。</translation>
    </message>
    <message>
        <source>There is no NVIDIA driver.</source>
        <comment>message</comment>
        <translation>未安装 NVIDIA 驱动程序。</translation>
    </message>
    <message>
        <source>There is no class named {0} for what is undamaged.</source>
        <comment>message</comment>
        <translation>没有名为 {0} 的类别来表示完好。</translation>
    </message>
    <message>
        <source>There is no class {0} to rename. The classes are {1}.</source>
        <comment>message</comment>
        <translation>没有可重命名的类别 {0}。现有类别：{1}。</translation>
    </message>
    <message>
        <source>There is no {0}.SRT beside the video.</source>
        <comment>message</comment>
        <translation>视频所在文件夹中没有 {0}.SRT。</translation>
    </message>
    <message>
        <source>There is nothing to learn from yet. Inspect, then accept or reclass a few {0}.</source>
        <comment>message</comment>
        <translation>还没有可供学习的判定。请先检测，再确认或改类几个{0}。</translation>
    </message>
    <message>
        <source>They are all of one class: give a few of another too.</source>
        <translation>这些判定都属于同一类别，请再判定几个其他类别的。</translation>
    </message>
    <message>
        <source>This grid would lay about {0} windows on the picture, and the limit is {1}. Make the bricks larger; their sizes are in pixels.</source>
        <comment>message</comment>
        <translation>此网格将在图像上铺设约 {0} 个窗口，上限为 {1}。请加大砖的尺寸（单位为像素）。</translation>
    </message>
    <message>
        <source>This model ends in a dense CRF. {0}</source>
        <comment>message</comment>
        <translation>此模型末端带有全连接 CRF。{0}</translation>
    </message>
    <message>
        <source>This picture&apos;s model: {0} {1}</source>
        <translation>此图像所用模型：{0} {1}</translation>
    </message>
    <message>
        <source>This sample is generated, not photographed.</source>
        <translation>此示例由程序生成，并非实拍。</translation>
    </message>
    <message>
        <source>This survey is now inspected with {0}. Your verdicts are kept.</source>
        <translation>此调查现在使用 {0} 检测。您的判定会保留。</translation>
    </message>
    <message>
        <source>This survey&apos;s model, {0}, is not in your list. Add it, or choose another, under Tools &gt; Models.</source>
        <comment>message</comment>
        <translation>此调查的模型 {0} 不在您的列表中。请在“工具 &gt; 模型”中添加或另选。</translation>
    </message>
    <message>
        <source>Those that have any damage</source>
        <translation>其中有病害的砖块</translation>
    </message>
    <message>
        <source>Tick a class to show it. The number is its key.</source>
        <translation>勾选即显示该类别。数字是其快捷键。</translation>
    </message>
    <message>
        <source>Tilt</source>
        <translation>倾角</translation>
    </message>
    <message>
        <source>Tilt the camera down or draw it wider</source>
        <comment>message</comment>
        <translation>请将相机朝下，或把测区画大一些</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间轴</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>项目名称</translation>
    </message>
    <message>
        <source>Title block</source>
        <translation>标题栏</translation>
    </message>
    <message>
        <source>Tolerance</source>
        <translation>容差</translation>
    </message>
    <message>
        <source>Too little is common to both dates to check their alignment.</source>
        <comment>message</comment>
        <translation>两期的共同地物太少，无法检查配准情况。</translation>
    </message>
    <message>
        <source>Tools</source>
        <translation>工具</translation>
    </message>
    <message>
        <source>Train a model</source>
        <translation>训练模型</translation>
    </message>
    <message>
        <source>Train a model…</source>
        <translation>训练模型…</translation>
    </message>
    <message>
        <source>Train and save it again.</source>
        <comment>message</comment>
        <translation>请重新训练并保存。</translation>
    </message>
    <message>
        <source>Trained for {0} surveys.</source>
        <translation>为 {0} 调查训练。</translation>
    </message>
    <message>
        <source>Training failed. {0}</source>
        <translation>训练失败。{0}</translation>
    </message>
    <message>
        <source>Training needs PyTorch, which is not installed. In the folder of Soffit&apos;s source, run: {0} -m pip install -e &quot;.[train]&quot;</source>
        <comment>message</comment>
        <translation>训练需要 PyTorch，但尚未安装。请在 Soffit 源码文件夹中运行：{0} -m pip install -e &quot;.[train]&quot;</translation>
    </message>
    <message>
        <source>Transverse crack</source>
        <comment>term</comment>
        <translation>横向裂缝</translation>
    </message>
    <message>
        <source>Travel</source>
        <translation>行车方向</translation>
    </message>
    <message>
        <source>Tree</source>
        <comment>term</comment>
        <translation>树木</translation>
    </message>
    <message>
        <source>True focal length</source>
        <translation>实际焦距</translation>
    </message>
    <message>
        <source>Try a generated sample</source>
        <translation>试用生成的示例</translation>
    </message>
    <message>
        <source>Try again when that has finished.</source>
        <comment>message</comment>
        <translation>请待其结束后重试。</translation>
    </message>
    <message>
        <source>Two classes are named {0}. Rename one.</source>
        <comment>message</comment>
        <translation>有两个类别都叫 {0}。请重命名其中一个。</translation>
    </message>
    <message>
        <source>Two classes have the same name. Rename one.</source>
        <translation>有两个类别同名。请重命名其中一个。</translation>
    </message>
    <message>
        <source>Type a name, and the classes with commas between them.</source>
        <translation>请输入名称和类别，类别之间用逗号分隔。</translation>
    </message>
    <message>
        <source>Type a name.</source>
        <translation>请输入名称。</translation>
    </message>
    <message>
        <source>Type the scale</source>
        <translation>输入比例尺</translation>
    </message>
    <message>
        <source>Type the size of a pixel…</source>
        <translation>输入像素尺寸…</translation>
    </message>
    <message>
        <source>UK</source>
        <comment>term</comment>
        <translation>英国砖</translation>
    </message>
    <message>
        <source>US</source>
        <translation>美制</translation>
    </message>
    <message>
        <source>US modular</source>
        <comment>term</comment>
        <translation>美国模数砖</translation>
    </message>
    <message>
        <source>US survey foot</source>
        <comment>message</comment>
        <translation>美国测量英尺</translation>
    </message>
    <message>
        <source>a class has no name</source>
        <comment>message</comment>
        <translation>有类别没有名称</translation>
    </message>
    <message>
        <source>a world file must hold six numbers that place the picture</source>
        <comment>message</comment>
        <translation>坐标文件必须包含六个用于定位图像的数字</translation>
    </message>
    <message>
        <source>added</source>
        <translation>张已加入</translation>
    </message>
    <message>
        <source>already there</source>
        <translation>张已在库中</translation>
    </message>
    <message>
        <source>and {0} pictures of the library</source>
        <comment>message</comment>
        <translation>以及样本库的 {0} 张图像</translation>
    </message>
    <message>
        <source>another Soffit is already collecting here</source>
        <comment>message</comment>
        <translation>另一个 Soffit 正在此处收集照片</translation>
    </message>
    <message>
        <source>cannot be used as an inbox: {0}</source>
        <comment>message</comment>
        <translation>无法用作收件箱：{0}</translation>
    </message>
    <message>
        <source>follow shown</source>
        <comment>message</comment>
        <translation>跟随显示</translation>
    </message>
    <message>
        <source>ground</source>
        <comment>term</comment>
        <translation>地面</translation>
    </message>
    <message>
        <source>has changed since it was reviewed, so its new results lack that review</source>
        <comment>message</comment>
        <translation>在复核之后已有改动，因此新的结果不含那次复核</translation>
    </message>
    <message>
        <source>it has no columns headed index and name</source>
        <comment>message</comment>
        <translation>缺少名为 index 和 name 的列</translation>
    </message>
    <message>
        <source>its {0} are not a list of names</source>
        <comment>message</comment>
        <translation>其 {0} 不是名称列表</translation>
    </message>
    <message>
        <source>left out as unlabelled, blank or tiny</source>
        <translation>张因无标注、空白或过小而未加入</translation>
    </message>
    <message>
        <source>line {0} has “{1}”, but other lines have decimal commas</source>
        <comment>message</comment>
        <translation>第 {0} 行为“{1}”，但其他行使用逗号作小数点</translation>
    </message>
    <message>
        <source>miniature of {0}</source>
        <comment>message</comment>
        <translation>{0} 的缩略图</translation>
    </message>
    <message>
        <source>no road in range</source>
        <comment>term</comment>
        <translation>有效范围内无路面</translation>
    </message>
    <message>
        <source>US units</source>
        <translation>美制单位</translation>
    </message>
    <message>
        <source>Click, or hold to drag</source>
        <translation>点击，按住可拖动</translation>
    </message>
    <message>
        <source>Limits: {0:g} MB and {1:g} megapixels a photo, {2} photos a minute from one address, {3:,g} MB waiting.</source>
        <translation>限制：每张照片 {0:g} MB、{1:g} 百万像素，每个地址每分钟 {2} 张，待处理总量 {3:,g} MB。</translation>
    </message>
    <message>
        <source>Unchanged</source>
        <comment>term</comment>
        <translation>未变化</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Undo brings it back.</source>
        <translation>可通过“撤销”恢复。</translation>
    </message>
    <message>
        <source>Undo the last change to the area</source>
        <translation>撤销对测区的上一次更改</translation>
    </message>
    <message>
        <source>Unit</source>
        <translation>单位</translation>
    </message>
    <message>
        <source>Unit of the coordinates</source>
        <translation>坐标单位</translation>
    </message>
    <message>
        <source>Units</source>
        <translation>单位</translation>
    </message>
    <message>
        <source>Unreviewed</source>
        <translation>未复核</translation>
    </message>
    <message>
        <source>Update Soffit to open it.</source>
        <comment>message</comment>
        <translation>请更新 Soffit 后再打开。</translation>
    </message>
    <message>
        <source>Update Soffit.</source>
        <comment>message</comment>
        <translation>请更新 Soffit。</translation>
    </message>
    <message>
        <source>Use MP4, MOV, AVI or MKV.</source>
        <comment>message</comment>
        <translation>请使用 MP4、MOV、AVI 或 MKV。</translation>
    </message>
    <message>
        <source>Use a GeoTIFF, or a picture with a world file and its system.</source>
        <comment>message</comment>
        <translation>请使用 GeoTIFF，或带有坐标文件及坐标系的图像。</translation>
    </message>
    <message>
        <source>Use a GeoTIFF, or load the area from a file.</source>
        <comment>message</comment>
        <translation>请使用 GeoTIFF，或从文件载入测区。</translation>
    </message>
    <message>
        <source>Use a picture of 0.05 to 1 m per pixel, or correct its scale.</source>
        <comment>message</comment>
        <translation>请使用每像素 0.05 至 1 m 的图像，或更正其比例尺。</translation>
    </message>
    <message>
        <source>Use a saved grid</source>
        <translation>使用已保存的网格</translation>
    </message>
    <message>
        <source>Use for this survey</source>
        <translation>用于此调查</translation>
    </message>
    <message>
        <source>Use it anyway</source>
        <translation>仍然使用</translation>
    </message>
    <message>
        <source>Use the bundled one.</source>
        <comment>message</comment>
        <translation>请使用内置模型。</translation>
    </message>
    <message>
        <source>Use {0}.</source>
        <comment>message</comment>
        <translation>请使用 {0}。</translation>
    </message>
    <message>
        <source>Uses Qt through PySide6, under the LGPL version 3.</source>
        <translation>通过 PySide6 使用 Qt，遵循 LGPL 第 3 版。</translation>
    </message>
    <message>
        <source>Vehicle</source>
        <comment>term</comment>
        <translation>车辆</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>判定</translation>
    </message>
    <message>
        <source>Verdict: {0}</source>
        <translation>判定：{0}</translation>
    </message>
    <message>
        <source>Version {0}</source>
        <translation>版本 {0}</translation>
    </message>
    <message>
        <source>Vertical</source>
        <translation>竖线</translation>
    </message>
    <message>
        <source>Video</source>
        <translation>视频</translation>
    </message>
    <message>
        <source>View</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>Watch a live camera or stream…</source>
        <translation>查看实时摄像头或视频流…</translation>
    </message>
    <message>
        <source>Weight</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>What length does one pixel cover?</source>
        <translation>一个像素对应多长？</translation>
    </message>
    <message>
        <source>What runs the model</source>
        <translation>运行模型的设备</translation>
    </message>
    <message>
        <source>What to inspect</source>
        <translation>检测对象</translation>
    </message>
    <message>
        <source>Where is {0}?</source>
        <translation>{0} 在哪里？</translation>
    </message>
    <message>
        <source>Where to put the new folder</source>
        <translation>新文件夹的位置</translation>
    </message>
    <message>
        <source>Who can connect</source>
        <translation>允许连接</translation>
    </message>
    <message>
        <source>Whole picture</source>
        <translation>整张图像</translation>
    </message>
    <message>
        <source>Whole survey</source>
        <translation>整个调查</translation>
    </message>
    <message>
        <source>Width</source>
        <translation>宽度</translation>
    </message>
    <message>
        <source>Width, mm</source>
        <translation>宽度，mm</translation>
    </message>
    <message>
        <source>Window</source>
        <translation>滑窗</translation>
    </message>
    <message>
        <source>Without georeferencing, the pictures are taken to share their scale and top left corner.</source>
        <comment>message</comment>
        <translation>由于没有地理参考，假定两张图像的比例尺和左上角相同。</translation>
    </message>
    <message>
        <source>Without georeferencing, the pictures are taken to show the same ground.</source>
        <comment>message</comment>
        <translation>由于没有地理参考，假定两张图像的地面范围相同。</translation>
    </message>
    <message>
        <source>Worst findings</source>
        <translation>最严重的检出项</translation>
    </message>
    <message>
        <source>Write a note</source>
        <translation>填写备注</translation>
    </message>
    <message>
        <source>Wrote {0:,} pictures to {1}.</source>
        <translation>已将 {0:,} 张图像写入 {1}。</translation>
    </message>
    <message>
        <source>YOLO</source>
        <translation>YOLO</translation>
    </message>
    <message>
        <source>YOLO detector</source>
        <translation>YOLO 检测模型</translation>
    </message>
    <message>
        <source>Your library</source>
        <translation>您的样本库</translation>
    </message>
    <message>
        <source>Zone</source>
        <translation>分区</translation>
    </message>
    <message>
        <source>Zone</source>
        <comment>term</comment>
        <translation>分区</translation>
    </message>
    <message>
        <source>Zone {0}</source>
        <translation>分区 {0}</translation>
    </message>
    <message>
        <source>Zone: {0}</source>
        <translation>分区：{0}</translation>
    </message>
    <message>
        <source>Zones and exclusions</source>
        <translation>分区与排除区</translation>
    </message>
    <message>
        <source>Zoom</source>
        <translation>缩放</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Zoom in for a preview.</source>
        <translation>放大后可预览。</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>a comparison is a table</source>
        <comment>message</comment>
        <translation>比较结果是一张表格</translation>
    </message>
    <message>
        <source>a label at {0} lies outside its picture</source>
        <comment>message</comment>
        <translation>位于 {0} 的标注超出了图像范围</translation>
    </message>
    <message>
        <source>a row of its {0} has been altered</source>
        <comment>message</comment>
        <translation>其 {0} 表中有一行被改动过</translation>
    </message>
    <message>
        <source>a video has no one map to draw</source>
        <comment>message</comment>
        <translation>视频无法绘成单幅成果图</translation>
    </message>
    <message>
        <source>about {length}</source>
        <translation>约 {length}</translation>
    </message>
    <message>
        <source>accepted</source>
        <comment>term</comment>
        <translation>已确认</translation>
    </message>
    <message>
        <source>alligator crack</source>
        <comment>term</comment>
        <translation>龟裂</translation>
    </message>
    <message>
        <source>already exists</source>
        <comment>message</comment>
        <translation>已存在</translation>
    </message>
    <message>
        <source>an outline has fewer than three corners</source>
        <comment>message</comment>
        <translation>有轮廓的顶点少于三个</translation>
    </message>
    <message>
        <source>annotation {0} names an image or category that is not listed</source>
        <comment>message</comment>
        <translation>标注 {0} 引用了未列出的图像或类别</translation>
    </message>
    <message>
        <source>another program is holding it</source>
        <comment>message</comment>
        <translation>正被其他程序占用</translation>
    </message>
    <message>
        <source>any class</source>
        <comment>message</comment>
        <translation>任何类别</translation>
    </message>
    <message>
        <source>approximate</source>
        <comment>term</comment>
        <translation>近似</translation>
    </message>
    <message>
        <source>approximate place on the ground</source>
        <comment>message</comment>
        <translation>地面近似位置</translation>
    </message>
    <message>
        <source>arrow keys</source>
        <translation>方向键</translation>
    </message>
    <message>
        <source>arrows; finely with Shift</source>
        <translation>方向键；加 Shift 微调</translation>
    </message>
    <message>
        <source>as a line</source>
        <translation>画线</translation>
    </message>
    <message>
        <source>as an outline, to measure its width</source>
        <translation>画轮廓，以量测宽度</translation>
    </message>
    <message>
        <source>at {0} m per pixel it is too coarse to show buildings</source>
        <comment>message</comment>
        <translation>每像素 {0} m 的分辨率过低，无法辨认建筑物</translation>
    </message>
    <message>
        <source>biological growth</source>
        <comment>term</comment>
        <translation>生物附着</translation>
    </message>
    <message>
        <source>blocking a road</source>
        <comment>term</comment>
        <translation>占道经营</translation>
    </message>
    <message>
        <source>bricks affected</source>
        <translation>受影响砖块</translation>
    </message>
    <message>
        <source>brickwork</source>
        <comment>term</comment>
        <translation>砖砌体</translation>
    </message>
    <message>
        <source>building</source>
        <comment>term</comment>
        <translation>建筑物</translation>
    </message>
    <message>
        <source>buildings</source>
        <comment>term</comment>
        <translation>建筑物</translation>
    </message>
    <message>
        <source>by hand</source>
        <translation>手绘</translation>
    </message>
    <message>
        <source>cannot be listed: {0}</source>
        <comment>message</comment>
        <translation>无法列出内容：{0}</translation>
    </message>
    <message>
        <source>cannot be read</source>
        <comment>message</comment>
        <translation>无法读取</translation>
    </message>
    <message>
        <source>cannot be read ({0})</source>
        <comment>message</comment>
        <translation>无法读取（{0}）</translation>
    </message>
    <message>
        <source>cannot be read as an area: {0}</source>
        <comment>message</comment>
        <translation>无法作为测区读取：{0}</translation>
    </message>
    <message>
        <source>cannot be read as {0}: it lacks {1}</source>
        <comment>message</comment>
        <translation>无法按 {0} 读取：缺少 {1}</translation>
    </message>
    <message>
        <source>cannot be read as {0}: {1}</source>
        <comment>message</comment>
        <translation>无法按 {0} 读取：{1}</translation>
    </message>
    <message>
        <source>cannot be read: {0}</source>
        <comment>message</comment>
        <translation>无法读取：{0}</translation>
    </message>
    <message>
        <source>cannot be used as a library: {0}</source>
        <comment>message</comment>
        <translation>无法用作样本库：{0}</translation>
    </message>
    <message>
        <source>cannot be written to: {0}</source>
        <comment>message</comment>
        <translation>无法写入：{0}</translation>
    </message>
    <message>
        <source>cannot be written: {0}</source>
        <comment>message</comment>
        <translation>无法写入：{0}</translation>
    </message>
    <message>
        <source>category {0}</source>
        <translation>等级 {0}</translation>
    </message>
    <message>
        <source>choose one above.</source>
        <translation>请在上方选择。</translation>
    </message>
    <message>
        <source>corrected</source>
        <comment>term</comment>
        <translation>已更正</translation>
    </message>
    <message>
        <source>covered by other photos</source>
        <comment>term</comment>
        <translation>已被其他照片覆盖</translation>
    </message>
    <message>
        <source>covers none of the land in {0}</source>
        <comment>message</comment>
        <translation>与 {0} 的范围没有重叠</translation>
    </message>
    <message>
        <source>crack</source>
        <comment>term</comment>
        <translation>裂缝</translation>
    </message>
    <message>
        <source>d MMM yyyy, HH:mm</source>
        <translation>yyyy年M月d日 HH:mm</translation>
    </message>
    <message>
        <source>damage itself</source>
        <translation>病害本身</translation>
    </message>
    <message>
        <source>differs in shape from {0}, and they are not both georeferenced</source>
        <comment>message</comment>
        <translation>与 {0} 的长宽比不同，且两者并非都有地理参考</translation>
    </message>
    <message>
        <source>drawn</source>
        <comment>term</comment>
        <translation>手绘</translation>
    </message>
    <message>
        <source>drone</source>
        <comment>term</comment>
        <translation>无人机</translation>
    </message>
    <message>
        <source>efflorescence</source>
        <comment>term</comment>
        <translation>泛碱</translation>
    </message>
    <message>
        <source>ends after {0} s of its {1} s</source>
        <comment>message</comment>
        <translation>全长 {1} s，但在 {0} s 处结束</translation>
    </message>
    <message>
        <source>enter the depth.</source>
        <translation>请输入深度。</translation>
    </message>
    <message>
        <source>estimated from brick size</source>
        <comment>term</comment>
        <translation>按砖的尺寸估算</translation>
    </message>
    <message>
        <source>every pixel is transparent or nodata</source>
        <comment>message</comment>
        <translation>所有像素均为透明或无数据</translation>
    </message>
    <message>
        <source>excluded</source>
        <translation>已排除</translation>
    </message>
    <message>
        <source>failed</source>
        <comment>term</comment>
        <translation>失败</translation>
    </message>
    <message>
        <source>finding of {0}</source>
        <comment>message</comment>
        <translation>finding of {0}</translation>
    </message>
    <message>
        <source>from the picture’s georeferencing</source>
        <comment>message</comment>
        <translation>取自图像的地理参考</translation>
    </message>
    <message>
        <source>georeferenced</source>
        <comment>term</comment>
        <translation>地理参考</translation>
    </message>
    <message>
        <source>georeferencing</source>
        <comment>term</comment>
        <translation>地理参考</translation>
    </message>
    <message>
        <source>greatest width {0}</source>
        <translation>最大宽度 {0}</translation>
    </message>
    <message>
        <source>has been moved or replaced</source>
        <translation>已被移动或替换</translation>
    </message>
    <message>
        <source>has changed since it was inspected</source>
        <comment>message</comment>
        <translation>在检测后被更改过</translation>
    </message>
    <message>
        <source>has its own totals</source>
        <translation>单独统计</translation>
    </message>
    <message>
        <source>has no columns for the photo and its chainage</source>
        <comment>message</comment>
        <translation>没有照片列和桩号列</translation>
    </message>
    <message>
        <source>has no layer named {0}</source>
        <comment>message</comment>
        <translation>没有名为 {0} 的图层</translation>
    </message>
    <message>
        <source>has no place on the earth</source>
        <comment>message</comment>
        <translation>没有地理位置</translation>
    </message>
    <message>
        <source>has several layers of polygons</source>
        <comment>message</comment>
        <translation>含有多个多边形图层</translation>
    </message>
    <message>
        <source>high</source>
        <comment>term</comment>
        <translation>重</translation>
    </message>
    <message>
        <source>hold B</source>
        <translation>按住 B</translation>
    </message>
    <message>
        <source>holds no labelled pictures</source>
        <comment>message</comment>
        <translation>不含已标注的图像</translation>
    </message>
    <message>
        <source>holds no polygons</source>
        <comment>message</comment>
        <translation>不含多边形</translation>
    </message>
    <message>
        <source>illegal buildings</source>
        <comment>term</comment>
        <translation>违法建筑</translation>
    </message>
    <message>
        <source>intact</source>
        <comment>term</comment>
        <translation>完好</translation>
    </message>
    <message>
        <source>is a register, as is the other</source>
        <comment>message</comment>
        <translation>与另一期同为台账</translation>
    </message>
    <message>
        <source>is a source of this survey</source>
        <comment>message</comment>
        <translation>是此调查的源文件</translation>
    </message>
    <message>
        <source>is a {0} survey</source>
        <comment>message</comment>
        <translation>是 {0} 调查</translation>
    </message>
    <message>
        <source>is already there</source>
        <comment>message</comment>
        <translation>已存在</translation>
    </message>
    <message>
        <source>is damaged ({0})</source>
        <comment>message</comment>
        <translation>已损坏（{0}）</translation>
    </message>
    <message>
        <source>is missing, or changed since its review</source>
        <comment>message</comment>
        <translation>已丢失，或在复核后被更改过</translation>
    </message>
    <message>
        <source>is no longer there</source>
        <comment>message</comment>
        <translation>已不在原位置</translation>
    </message>
    <message>
        <source>is not KML, KMZ or GeoJSON</source>
        <comment>message</comment>
        <translation>不是 KML、KMZ 或 GeoJSON</translation>
    </message>
    <message>
        <source>is not UTF-8 text</source>
        <comment>message</comment>
        <translation>不是 UTF-8 文本</translation>
    </message>
    <message>
        <source>is not a Soffit survey, or is damaged</source>
        <comment>message</comment>
        <translation>不是 Soffit 调查文件，或已损坏</translation>
    </message>
    <message>
        <source>is not a folder</source>
        <comment>message</comment>
        <translation>不是文件夹</translation>
    </message>
    <message>
        <source>is not a model&apos;s card</source>
        <comment>message</comment>
        <translation>不是模型说明卡</translation>
    </message>
    <message>
        <source>is not a register that can be read ({0})</source>
        <comment>message</comment>
        <translation>不是可读取的台账（{0}）</translation>
    </message>
    <message>
        <source>is not a usable {0}: {1}</source>
        <comment>message</comment>
        <translation>不是可用的{0}：{1}</translation>
    </message>
    <message>
        <source>is not a {0}: it lacks {1}</source>
        <comment>message</comment>
        <translation>不是{0}：缺少 {1}</translation>
    </message>
    <message>
        <source>is not georeferenced, so a register cannot be laid on it</source>
        <comment>message</comment>
        <translation>没有地理参考，无法叠加台账</translation>
    </message>
    <message>
        <source>is not the {0} that was surveyed</source>
        <comment>message</comment>
        <translation>不是调查时的 {0}</translation>
    </message>
    <message>
        <source>is one of the survey&apos;s pictures</source>
        <comment>message</comment>
        <translation>是此调查的图像之一</translation>
    </message>
    <message>
        <source>is out of date and cannot be removed: {0}</source>
        <comment>message</comment>
        <translation>已过时且无法删除：{0}</translation>
    </message>
    <message>
        <source>is too large to learn from whole</source>
        <comment>message</comment>
        <translation>过大，无法整幅用于学习</translation>
    </message>
    <message>
        <source>it cannot be opened</source>
        <comment>message</comment>
        <translation>无法打开</translation>
    </message>
    <message>
        <source>it does not say what it finds</source>
        <comment>message</comment>
        <translation>它未说明识别的类别</translation>
    </message>
    <message>
        <source>it fails on a picture of {0} × {1} px ({2})</source>
        <comment>message</comment>
        <translation>它无法处理 {0} × {1} 像素的图像（{2}）</translation>
    </message>
    <message>
        <source>it finds more classes than the {0} that it names</source>
        <comment>message</comment>
        <translation>它检出的类别多于已命名的 {0} 个</translation>
    </message>
    <message>
        <source>it gives values that are not numbers</source>
        <comment>message</comment>
        <translation>其输出含有非数值</translation>
    </message>
    <message>
        <source>it gives {0} classes, but {1} are named</source>
        <comment>message</comment>
        <translation>它输出 {0} 个类别，但命名了 {1} 个</translation>
    </message>
    <message>
        <source>it is a PyTorch file, not ONNX</source>
        <comment>message</comment>
        <translation>这是 PyTorch 文件，而非 ONNX</translation>
    </message>
    <message>
        <source>it is a {0} model, and Soffit runs classifiers, segmenters and YOLO detectors</source>
        <comment>message</comment>
        <translation>这是 {0} 模型，而 Soffit 只能运行分类、分割和 YOLO 检测模型</translation>
    </message>
    <message>
        <source>it is for {0}, which is no task of this Soffit</source>
        <comment>message</comment>
        <translation>它用于 {0}，此版本的 Soffit 没有该任务</translation>
    </message>
    <message>
        <source>it is for {0}×{1} px, but {2}, upright, is {3}×{4}</source>
        <comment>message</comment>
        <translation>它对应 {0}×{1} 像素，而 {2} 转正后为 {3}×{4}</translation>
    </message>
    <message>
        <source>it is not an ONNX model, or it is damaged or cut short</source>
        <comment>message</comment>
        <translation>这不是 ONNX 模型，或文件已损坏、不完整</translation>
    </message>
    <message>
        <source>it is read-only, or has been moved or deleted</source>
        <comment>message</comment>
        <translation>文件为只读，或已被移动、删除</translation>
    </message>
    <message>
        <source>it lacks the undamaged class</source>
        <comment>message</comment>
        <translation>它缺少“完好”类别</translation>
    </message>
    <message>
        <source>it links to overviews kept elsewhere</source>
        <comment>message</comment>
        <translation>它链接了存放在别处的金字塔</translation>
    </message>
    <message>
        <source>it needs {0} GB free</source>
        <comment>message</comment>
        <translation>需要 {0} GB 可用空间</translation>
    </message>
    <message>
        <source>it was cut short</source>
        <comment>message</comment>
        <translation>内容不完整</translation>
    </message>
    <message>
        <source>it was learnt on another model</source>
        <comment>message</comment>
        <translation>它是基于另一个模型学习的</translation>
    </message>
    <message>
        <source>its cache cannot be kept: {0}</source>
        <comment>message</comment>
        <translation>无法保存其缓存：{0}</translation>
    </message>
    <message>
        <source>its class names are not a list numbered from 0</source>
        <comment>message</comment>
        <translation>其类别名称不是从 0 起编号的列表</translation>
    </message>
    <message>
        <source>its content is not that of a {0} file</source>
        <comment>message</comment>
        <translation>其内容不是 {0} 文件</translation>
    </message>
    <message>
        <source>its folder cannot be written to</source>
        <comment>message</comment>
        <translation>其所在文件夹不可写</translation>
    </message>
    <message>
        <source>its header cannot be read</source>
        <comment>message</comment>
        <translation>无法读取文件头</translation>
    </message>
    <message>
        <source>its input is not one colour or grey picture</source>
        <comment>message</comment>
        <translation>其输入不是单张彩色或灰度图像</translation>
    </message>
    <message>
        <source>its input is over {0} px a side</source>
        <comment>message</comment>
        <translation>其输入边长超过 {0} 像素</translation>
    </message>
    <message>
        <source>its last rows are missing</source>
        <comment>message</comment>
        <translation>缺少最后几行</translation>
    </message>
    <message>
        <source>its lesson is damaged: {0}</source>
        <comment>message</comment>
        <translation>其示教数据已损坏：{0}</translation>
    </message>
    <message>
        <source>its output of shape {0} is not a YOLO detector&apos;s for {1} classes</source>
        <comment>message</comment>
        <translation>其输出形状 {0} 与 {1} 个类别的 YOLO 检测模型不符</translation>
    </message>
    <message>
        <source>its output of shape {0} is not that of a {1}</source>
        <comment>message</comment>
        <translation>其输出形状 {0} 与 {1} 不符</translation>
    </message>
    <message>
        <source>its pages do not fit together</source>
        <comment>message</comment>
        <translation>其数据页不一致</translation>
    </message>
    <message>
        <source>its parts do not fit together</source>
        <comment>message</comment>
        <translation>其各部分不匹配</translation>
    </message>
    <message>
        <source>its picture {0} is not in the folder</source>
        <comment>message</comment>
        <translation>其图像 {0} 不在文件夹中</translation>
    </message>
    <message>
        <source>its settings cannot be read</source>
        <comment>message</comment>
        <translation>无法读取其设置</translation>
    </message>
    <message>
        <source>its tables are not those of a survey</source>
        <comment>message</comment>
        <translation>其数据表不属于调查文件</translation>
    </message>
    <message>
        <source>its values are blurred, as by JPEG or smoothing, so save it as PNG</source>
        <comment>message</comment>
        <translation>其像素值已被 JPEG 压缩或平滑处理模糊，请保存为 PNG</translation>
    </message>
    <message>
        <source>its weights are in a separate file</source>
        <comment>message</comment>
        <translation>其权重保存在单独的文件中</translation>
    </message>
    <message>
        <source>its {0} must be one of {1}</source>
        <comment>message</comment>
        <translation>其 {0} 必须是以下之一：{1}</translation>
    </message>
    <message>
        <source>its {0} must be {1} from {2} to {3}</source>
        <comment>message</comment>
        <translation>其 {0} 必须是 {1}，范围为 {2} 至 {3}</translation>
    </message>
    <message>
        <source>land</source>
        <comment>term</comment>
        <translation>地面</translation>
    </message>
    <message>
        <source>line {0} gives {1} a second chainage</source>
        <comment>message</comment>
        <translation>第 {0} 行为 {1} 给出了第二个桩号</translation>
    </message>
    <message>
        <source>line {0} has more cells than the header</source>
        <comment>message</comment>
        <translation>第 {0} 行的单元格多于表头</translation>
    </message>
    <message>
        <source>lists no photo with a chainage</source>
        <comment>message</comment>
        <translation>未列出带桩号的照片</translation>
    </message>
    <message>
        <source>longitudinal crack</source>
        <comment>term</comment>
        <translation>纵向裂缝</translation>
    </message>
    <message>
        <source>low</source>
        <comment>term</comment>
        <translation>轻</translation>
    </message>
    <message>
        <source>m of height</source>
        <comment>message</comment>
        <translation>m 航高</translation>
    </message>
    <message>
        <source>mean {0}</source>
        <translation>平均 {0}</translation>
    </message>
    <message>
        <source>measured</source>
        <comment>term</comment>
        <translation>实测</translation>
    </message>
    <message>
        <source>medium</source>
        <comment>term</comment>
        <translation>中</translation>
    </message>
    <message>
        <source>missing brick</source>
        <comment>term</comment>
        <translation>缺砖</translation>
    </message>
    <message>
        <source>mission items</source>
        <comment>message</comment>
        <translation>个任务项</translation>
    </message>
    <message>
        <source>model {0:.0%}</source>
        <translation>置信度 {0:.0%}</translation>
    </message>
    <message>
        <source>mortar loss</source>
        <comment>term</comment>
        <translation>灰缝流失</translation>
    </message>
    <message>
        <source>names none of the survey&apos;s photos</source>
        <comment>message</comment>
        <translation>未列出此调查中的任何照片</translation>
    </message>
    <message>
        <source>no chainage</source>
        <comment>term</comment>
        <translation>无桩号</translation>
    </message>
    <message>
        <source>no frame can be decoded</source>
        <comment>message</comment>
        <translation>没有可解码的帧</translation>
    </message>
    <message>
        <source>no photos</source>
        <translation>无照片</translation>
    </message>
    <message>
        <source>no picture in the folder has its name</source>
        <comment>message</comment>
        <translation>文件夹中没有同名图像</translation>
    </message>
    <message>
        <source>no position</source>
        <translation>无位置</translation>
    </message>
    <message>
        <source>no scale</source>
        <comment>term</comment>
        <translation>无比例尺</translation>
    </message>
    <message>
        <source>no verdicts</source>
        <comment>message</comment>
        <translation>无判定</translation>
    </message>
    <message>
        <source>none</source>
        <comment>term</comment>
        <translation>无</translation>
    </message>
    <message>
        <source>none found</source>
        <translation>未发现</translation>
    </message>
    <message>
        <source>not a {0} model</source>
        <comment>message</comment>
        <translation>不是 {0} 模型</translation>
    </message>
    <message>
        <source>not an ONNX model that Soffit can read</source>
        <comment>message</comment>
        <translation>不是 Soffit 能读取的 ONNX 模型</translation>
    </message>
    <message>
        <source>not in any total</source>
        <translation>不计入任何统计</translation>
    </message>
    <message>
        <source>not inspected</source>
        <comment>term</comment>
        <translation>未检测</translation>
    </message>
    <message>
        <source>not rated</source>
        <translation>未评定</translation>
    </message>
    <message>
        <source>not rated: {0}</source>
        <translation>未评定：{0}</translation>
    </message>
    <message>
        <source>not squared</source>
        <comment>message</comment>
        <translation>未规则化</translation>
    </message>
    <message>
        <source>not valid JSON at line {0}, column {1} ({2})</source>
        <comment>message</comment>
        <translation>第 {0} 行第 {1} 列不是有效的 JSON（{2}）</translation>
    </message>
    <message>
        <source>nothing in this survey has a position</source>
        <comment>message</comment>
        <translation>此调查中没有任何位置信息</translation>
    </message>
    <message>
        <source>only Soffit&apos;s own models follow a video</source>
        <comment>message</comment>
        <translation>只有 Soffit 自己的模型能跟踪视频</translation>
    </message>
    <message>
        <source>person</source>
        <comment>term</comment>
        <translation>行人</translation>
    </message>
    <message>
        <source>photos left out</source>
        <translation>有照片未计入</translation>
    </message>
    <message>
        <source>poor fit</source>
        <comment>message</comment>
        <translation>拟合不佳</translation>
    </message>
    <message>
        <source>poor fits</source>
        <comment>message</comment>
        <translation>拟合不佳的轮廓</translation>
    </message>
    <message>
        <source>possible demolition</source>
        <comment>message</comment>
        <translation>疑似拆除</translation>
    </message>
    <message>
        <source>possible unpermitted construction</source>
        <comment>message</comment>
        <translation>疑似违法新建</translation>
    </message>
    <message>
        <source>possible unpermitted extension</source>
        <comment>message</comment>
        <translation>疑似违法扩建</translation>
    </message>
    <message>
        <source>pothole</source>
        <comment>term</comment>
        <translation>坑槽</translation>
    </message>
    <message>
        <source>range</source>
        <translation>区间</translation>
    </message>
    <message>
        <source>rated</source>
        <comment>term</comment>
        <translation>已评定</translation>
    </message>
    <message>
        <source>ravelling</source>
        <comment>term</comment>
        <translation>松散</translation>
    </message>
    <message>
        <source>rectified</source>
        <comment>term</comment>
        <translation>透视校正</translation>
    </message>
    <message>
        <source>rejected</source>
        <comment>term</comment>
        <translation>已剔除</translation>
    </message>
    <message>
        <source>relabelled</source>
        <translation>张已更新标注</translation>
    </message>
    <message>
        <source>right drag, or Space and drag</source>
        <translation>右键拖动，或空格加拖动</translation>
    </message>
    <message>
        <source>road</source>
        <comment>term</comment>
        <translation>路面</translation>
    </message>
    <message>
        <source>row {0} cannot be decoded</source>
        <comment>message</comment>
        <translation>第 {0} 行无法解码</translation>
    </message>
    <message>
        <source>set by you</source>
        <translation>由您设定</translation>
    </message>
    <message>
        <source>severity table</source>
        <comment>message</comment>
        <translation>损坏程度分级表</translation>
    </message>
    <message>
        <source>sheet {0}</source>
        <translation>第 {0} 张图</translation>
    </message>
    <message>
        <source>sound</source>
        <comment>term</comment>
        <translation>完好</translation>
    </message>
    <message>
        <source>spalling</source>
        <comment>term</comment>
        <translation>剥落</translation>
    </message>
    <message>
        <source>squaring preview</source>
        <comment>message</comment>
        <translation>规则化预览</translation>
    </message>
    <message>
        <source>stall</source>
        <comment>term</comment>
        <translation>摊位</translation>
    </message>
    <message>
        <source>street vending</source>
        <comment>term</comment>
        <translation>流动摊贩</translation>
    </message>
    <message>
        <source>the disk failed, so the last step was not done</source>
        <comment>message</comment>
        <translation>磁盘出错，最后一步未完成</translation>
    </message>
    <message>
        <source>the disk is full, so the last change was not made</source>
        <comment>message</comment>
        <translation>磁盘已满，最后一次更改未生效</translation>
    </message>
    <message>
        <source>the drone’s position, not the object’s</source>
        <comment>message</comment>
        <translation>无人机的位置，并非目标的位置</translation>
    </message>
    <message>
        <source>the file has changed since it was opened</source>
        <comment>message</comment>
        <translation>文件在打开后被更改过</translation>
    </message>
    <message>
        <source>the file is cut short or damaged ({0})</source>
        <comment>message</comment>
        <translation>文件不完整或已损坏（{0}）</translation>
    </message>
    <message>
        <source>the file is empty</source>
        <comment>message</comment>
        <translation>文件为空</translation>
    </message>
    <message>
        <source>the folder holds no pictures</source>
        <comment>message</comment>
        <translation>文件夹中没有图像</translation>
    </message>
    <message>
        <source>the frame at {0} cannot be decoded</source>
        <comment>message</comment>
        <translation>{0} 处的帧无法解码</translation>
    </message>
    <message>
        <source>the library has no pictures under {0}</source>
        <comment>message</comment>
        <translation>样本库的 {0} 下没有图像</translation>
    </message>
    <message>
        <source>the mask of annotation {0} does not fit its picture</source>
        <comment>message</comment>
        <translation>标注 {0} 的掩膜与其图像不符</translation>
    </message>
    <message>
        <source>the outlines of its frames are not on this computer</source>
        <comment>message</comment>
        <translation>本机没有其逐帧轮廓</translation>
    </message>
    <message>
        <source>the photo has no scale.</source>
        <translation>照片没有比例尺。</translation>
    </message>
    <message>
        <source>the row “{0}” does not have {1} cells</source>
        <comment>message</comment>
        <translation>“{0}”这一行不是 {1} 个单元格</translation>
    </message>
    <message>
        <source>the survey has no results to export</source>
        <comment>message</comment>
        <translation>此调查没有可导出的结果</translation>
    </message>
    <message>
        <source>the video cannot be written</source>
        <comment>message</comment>
        <translation>无法写入视频</translation>
    </message>
    <message>
        <source>the video ends early</source>
        <comment>message</comment>
        <translation>视频提前结束</translation>
    </message>
    <message>
        <source>the whole brick</source>
        <translation>整块砖</translation>
    </message>
    <message>
        <source>there is no such grid file</source>
        <comment>message</comment>
        <translation>没有这个网格文件</translation>
    </message>
    <message>
        <source>there is no video to annotate</source>
        <comment>message</comment>
        <translation>没有可标注的视频</translation>
    </message>
    <message>
        <source>this format is for {0} surveys</source>
        <comment>message</comment>
        <translation>此格式仅用于 {0} 调查</translation>
    </message>
    <message>
        <source>this is not a file</source>
        <comment>message</comment>
        <translation>这不是文件</translation>
    </message>
    <message>
        <source>this is not a grid file in UTF-8 JSON</source>
        <comment>message</comment>
        <translation>这不是 UTF-8 JSON 格式的网格文件</translation>
    </message>
    <message>
        <source>this is not a picture that Soffit reads</source>
        <comment>message</comment>
        <translation>这不是 Soffit 能读取的图像</translation>
    </message>
    <message>
        <source>this is not a video that Soffit reads</source>
        <comment>message</comment>
        <translation>这不是 Soffit 能读取的视频</translation>
    </message>
    <message>
        <source>this is too large to be a grid file</source>
        <comment>message</comment>
        <translation>文件过大，不可能是网格文件</translation>
    </message>
    <message>
        <source>this library is from a newer Soffit</source>
        <comment>message</comment>
        <translation>此样本库来自更新版本的 Soffit</translation>
    </message>
    <message>
        <source>transverse crack</source>
        <comment>term</comment>
        <translation>横向裂缝</translation>
    </message>
    <message>
        <source>tree</source>
        <comment>term</comment>
        <translation>树木</translation>
    </message>
    <message>
        <source>typed</source>
        <comment>term</comment>
        <translation>手动输入</translation>
    </message>
    <message>
        <source>under 100 m</source>
        <comment>term</comment>
        <translation>100 m 以下</translation>
    </message>
    <message>
        <source>under 20 m</source>
        <comment>term</comment>
        <translation>20 m 以下</translation>
    </message>
    <message>
        <source>under 50 m</source>
        <comment>term</comment>
        <translation>50 m 以下</translation>
    </message>
    <message>
        <source>under 60</source>
        <translation>60 以下</translation>
    </message>
    <message>
        <source>undetermined</source>
        <comment>term</comment>
        <translation>待定</translation>
    </message>
    <message>
        <source>unreviewed</source>
        <comment>term</comment>
        <translation>未复核</translation>
    </message>
    <message>
        <source>urban</source>
        <comment>term</comment>
        <translation>城市</translation>
    </message>
    <message>
        <source>vehicle</source>
        <comment>term</comment>
        <translation>车辆</translation>
    </message>
    <message>
        <source>wall</source>
        <comment>term</comment>
        <translation>墙体</translation>
    </message>
    <message>
        <source>was saved by a newer Soffit (file version {0}; this one reads {1})</source>
        <comment>message</comment>
        <translation>由更新版本的 Soffit 保存（文件版本 {0}；本程序可读取 {1}）</translation>
    </message>
    <message>
        <source>wheel</source>
        <translation>滚轮</translation>
    </message>
    <message>
        <source>with its position</source>
        <translation>含位置</translation>
    </message>
    <message>
        <source>would need {0} rows, more than Excel holds</source>
        <comment>message</comment>
        <translation>需要 {0} 行，超出 Excel 的上限</translation>
    </message>
    <message>
        <source>{0:,} bricks</source>
        <translation>{0:,} 块砖</translation>
    </message>
    <message>
        <source>{0:,} bricks on {1}</source>
        <translation>{1}，共 {0:,} 块砖</translation>
    </message>
    <message>
        <source>{0:,} found</source>
        <translation>发现 {0:,} 处</translation>
    </message>
    <message>
        <source>{0:,} look like those you rejected, and lost confidence.</source>
        <translation>有 {0:,} 项与您剔除的相似，置信度已降低。</translation>
    </message>
    <message>
        <source>{0:,} photos</source>
        <translation>{0:,} 张照片</translation>
    </message>
    <message>
        <source>{0:,} selected</source>
        <translation>已选 {0:,} 项</translation>
    </message>
    <message>
        <source>{0:,} to {1:,} of {2:,}</source>
        <translation>第 {0:,}–{1:,} 张，共 {2:,} 张</translation>
    </message>
    <message>
        <source>{0:,} to {1}</source>
        <translation>{0:,} 项改为{1}</translation>
    </message>
    <message>
        <source>{0:,} × {1:,} px</source>
        <translation>{0:,} × {1:,} 像素</translation>
    </message>
    <message>
        <source>{0:,}, in the table&apos;s order.</source>
        <translation>{0:,} 项，按表格顺序。</translation>
    </message>
    <message>
        <source>{0:,}, least certain first.</source>
        <translation>{0:,} 项，最不确定的在前。</translation>
    </message>
    <message>
        <source>{0:,}, most informative first.</source>
        <translation>{0:,} 项，最有学习价值的在前。</translation>
    </message>
    <message>
        <source>{0} (by hand)</source>
        <translation>{0}（手绘）</translation>
    </message>
    <message>
        <source>{0} (in use)</source>
        <translation>{0}（使用中）</translation>
    </message>
    <message>
        <source>{0} A class counts if one finding reaches: {1}.</source>
        <translation>{0}某类别只要有一个检出项达到下限即计入：{1}。</translation>
    </message>
    <message>
        <source>{0} Severities and weights: {1}. DR = 100 × weighted area / rated area, a linear crack being {2:g} m wide; PCI = 100 − {3:g} × DR^{4:g}. A range runs from every undetermined severity at its worst to every one at its mildest. No compliance with a standard is claimed.</source>
        <translation>{0}损坏程度和权重依据：{1}。破损率 DR = 100 × 加权损坏面积 / 评定面积，线状裂缝的影响宽度取 {2:g} m；PCI = 100 − {3:g} × DR^{4:g}。区间两端分别对应程度待定的病害全部取最重和全部取最轻。本报告不声明符合任何标准。</translation>
    </message>
    <message>
        <source>{0} and its findings were taken out of the survey. The file is untouched.</source>
        <translation>已从调查中移除 {0} 及其检出项。文件本身未改动。</translation>
    </message>
    <message>
        <source>{0} at {1}</source>
        <translation>{0}（{1}）</translation>
    </message>
    <message>
        <source>{0} bytes are missing</source>
        <comment>message</comment>
        <translation>缺少 {0} 字节</translation>
    </message>
    <message>
        <source>{0} gigapixels and {1} px a side</source>
        <comment>message</comment>
        <translation>{0} 吉像素、边长 {1} 像素</translation>
    </message>
    <message>
        <source>{0} has coordinates, but does not say in which unit. Until you choose, sizes are in pixels.</source>
        <translation>{0} 带有坐标，但未注明单位。选定之前，尺寸以像素计。</translation>
    </message>
    <message>
        <source>{0} has no scale.</source>
        <translation>{0} 没有比例尺。</translation>
    </message>
    <message>
        <source>{0} has no scale: areas assume {1} m per pixel.</source>
        <comment>message</comment>
        <translation>{0} 没有比例尺：面积按每像素 {1} m 计算。</translation>
    </message>
    <message>
        <source>{0} has the size of the picture that was surveyed, but is not the same file.</source>
        <translation>{0} 与调查时的图像尺寸相同，但不是同一个文件。</translation>
    </message>
    <message>
        <source>{0} holds no GPS fix in DJI’s UTF-8 subtitle format.</source>
        <comment>message</comment>
        <translation>{0} 中没有 DJI UTF-8 字幕格式的 GPS 定位。</translation>
    </message>
    <message>
        <source>{0} in the model&apos;s order, such as: background, crack</source>
        <translation>按模型的顺序填写 {0} 个，例如：background, crack</translation>
    </message>
    <message>
        <source>{0} is detected by the model, so it cannot be removed.</source>
        <comment>message</comment>
        <translation>{0}由模型识别，不能移除。</translation>
    </message>
    <message>
        <source>{0} is given twice</source>
        <comment>message</comment>
        <translation>{0} 重复出现</translation>
    </message>
    <message>
        <source>{0} is no longer there. Your findings are safe.</source>
        <translation>{0} 已不在原位置。检出项未受影响。</translation>
    </message>
    <message>
        <source>{0} is not a longitude and a latitude as numbers</source>
        <comment>message</comment>
        <translation>{0} 不是数值形式的经纬度</translation>
    </message>
    <message>
        <source>{0} is not one of a grid&apos;s values: {1}</source>
        <comment>message</comment>
        <translation>{0} 不是网格的参数，可用参数：{1}</translation>
    </message>
    <message>
        <source>{0} is not one of the bonds: {1}</source>
        <comment>message</comment>
        <translation>{0} 不是可用的砌法：{1}</translation>
    </message>
    <message>
        <source>{0} is not the picture that was surveyed. Your findings are safe.</source>
        <translation>{0} 不是调查时的那张图像。检出项未受影响。</translation>
    </message>
    <message>
        <source>{0} is outside level {1} of {2}</source>
        <comment>message</comment>
        <translation>{0} 超出 {2} 的第 {1} 级范围</translation>
    </message>
    <message>
        <source>{0} is {1}, but must be from {2} to {3}</source>
        <comment>message</comment>
        <translation>{0} 为 {1}，但必须在 {2} 至 {3} 之间</translation>
    </message>
    <message>
        <source>{0} left</source>
        <translation>剩余 {0}</translation>
    </message>
    <message>
        <source>{0} long</source>
        <translation>长 {0}</translation>
    </message>
    <message>
        <source>{0} m</source>
        <translation>{0} m</translation>
    </message>
    <message>
        <source>{0} min</source>
        <translation>{0} 分钟</translation>
    </message>
    <message>
        <source>{0} needs at least one severity, and limits that rise with severity.</source>
        <comment>message</comment>
        <translation>{0} 至少需要一个损坏程度，且限值须随程度递增。</translation>
    </message>
    <message>
        <source>{0} needs {1} sheets at that scale</source>
        <comment>message</comment>
        <translation>按此比例，{0} 需要 {1} 张图纸</translation>
    </message>
    <message>
        <source>{0} of findings</source>
        <translation>检出项的 {0}</translation>
    </message>
    <message>
        <source>{0} of the area is in no picture. {1}.</source>
        <comment>message</comment>
        <translation>测区的 {0} 未被任何照片覆盖。{1}。</translation>
    </message>
    <message>
        <source>{0} of {1}</source>
        <translation>第 {0} 张，共 {1} 张</translation>
    </message>
    <message>
        <source>{0} of {1}{2} is out of range. Choose from {3}{4} to {5}{6}{7}.</source>
        <comment>message</comment>
        <translation>{0} {1}{2} 超出范围。可选范围为 {3}{4} 至 {5}{6}{7}。</translation>
    </message>
    <message>
        <source>{0} or less</source>
        <comment>message</comment>
        <translation>{0} 或以下</translation>
    </message>
    <message>
        <source>{0} pictures have no scale.</source>
        <translation>有 {0} 张图像没有比例尺。</translation>
    </message>
    <message>
        <source>{0} reviewed</source>
        <translation>已复核 {0}</translation>
    </message>
    <message>
        <source>{0} severity</source>
        <translation>程度：{0}</translation>
    </message>
    <message>
        <source>{0} states no coordinate system: that of the picture is assumed.</source>
        <comment>message</comment>
        <translation>{0} 未注明坐标系：按图像的坐标系处理。</translation>
    </message>
    <message>
        <source>{0} stays: only an added class with no pictures can be removed.</source>
        <comment>message</comment>
        <translation>{0} 未被移除：只能移除自行添加且没有图像的类别。</translation>
    </message>
    <message>
        <source>{0} takes at most {1} {2}, and this plan has {3}. {4}</source>
        <comment>message</comment>
        <translation>{0} 最多支持 {1} {2}，而此航线为 {3}。{4}</translation>
    </message>
    <message>
        <source>{0} taught.onnx</source>
        <comment>message</comment>
        <translation>{0} 示教.onnx</translation>
    </message>
    <message>
        <source>{0} wide</source>
        <translation>宽 {0}</translation>
    </message>
    <message>
        <source>{0} would be {1} m apart, and must be at least {2} m. Fly higher or ask for less overlap.</source>
        <comment>message</comment>
        <translation>{0}间距将为 {1} m，但至少须为 {2} m。请提高航高或降低重叠率。</translation>
    </message>
    <message>
        <source>{0} {1:.0%} of a brick face</source>
        <translation>{0}达砖面的 {1:.0%}</translation>
    </message>
    <message>
        <source>{0} {1:g} brick heights long</source>
        <translation>{0}长达砖高的 {1:g} 倍</translation>
    </message>
    <message>
        <source>{0} {1:g}% of the picture&apos;s area</source>
        <translation>{0}达图像面积的 {1:g}%</translation>
    </message>
    <message>
        <source>{0} {1:g}% of the picture&apos;s side</source>
        <translation>{0}达图像边长的 {1:g}%</translation>
    </message>
    <message>
        <source>{0} · {1} above take-off</source>
        <translation>{0} · 高于起飞点 {1}</translation>
    </message>
    <message>
        <source>{0} · {1} reviewed</source>
        <translation>{0} · 已复核 {1}</translation>
    </message>
    <message>
        <source>{0} × {1} px is over the limit of {2}</source>
        <comment>message</comment>
        <translation>{0} × {1} 像素超出上限：{2}</translation>
    </message>
    <message>
        <source>{0}, course {1}</source>
        <translation>{0}，第 {1} 皮</translation>
    </message>
    <message>
        <source>{0}, {1:.1f} s, {2:.0f}% overlap</source>
        <translation>{0}，{1:.1f} s，重叠率 {2:.0f}%</translation>
    </message>
    <message>
        <source>{0}, {1} apart</source>
        <translation>{0} 条，间距 {1}</translation>
    </message>
    <message>
        <source>{0}, {1} waypoints</source>
        <translation>{0}，{1} 个航点</translation>
    </message>
    <message>
        <source>{0}.</source>
        <translation>{0}。</translation>
    </message>
    <message>
        <source>{0}. Plot: {1}</source>
        <translation>{0}。出图：{1}</translation>
    </message>
    <message>
        <source>{0}: has not been inspected. Inspect it, then export again.</source>
        <comment>message</comment>
        <translation>{0}：尚未检测。请检测后再导出。</translation>
    </message>
    <message>
        <source>{0}: no DJI app flies WPML with it. Export for Litchi or QGroundControl.</source>
        <comment>message</comment>
        <translation>{0}：没有 DJI 应用能用它执行 WPML 航线。请导出为 Litchi 或 QGroundControl 格式。</translation>
    </message>
    <message>
        <source>{0}: no picture comes from it. Check the address, and that it is on.</source>
        <comment>message</comment>
        <translation>{0}：没有画面。请检查地址，并确认设备已开启。</translation>
    </message>
    <message>
        <source>{0}: not detected automatically; draw it by hand</source>
        <translation>{0}：不会自动识别，请手工绘制</translation>
    </message>
    <message>
        <source>{0}: sheet {1} of {2}</source>
        <translation>{0}：第 {1} 张，共 {2} 张</translation>
    </message>
    <message>
        <source>{0}: this version has been replaced. Relink it to export it.</source>
        <comment>message</comment>
        <translation>{0}：此版本已被替换。重新关联后才能导出。</translation>
    </message>
    <message>
        <source>{0}: {1:,} objects</source>
        <translation>{0}：{1:,} 个目标</translation>
    </message>
    <message>
        <source>{0}: {1}</source>
        <translation>{0}：{1}</translation>
    </message>
    <message>
        <source>{0}Objects’ places are approximate: they assume level ground at the take-off height.</source>
        <translation>{0}目标位置为近似值：假定地面平坦且与起飞点同高。</translation>
    </message>
    <message>
        <source>{0}The telemetry does not allow objects to be placed on the ground.</source>
        <translation>{0}遥测数据不足以确定目标的地面位置。</translation>
    </message>
    <message>
        <source>{1} assessed</source>
        <translation>已评定 {1}</translation>
    </message>
    <message>
        <source>{length:,.1f} px</source>
        <translation>{length:,.1f} 像素</translation>
    </message>
    <message>
        <source>{length} at the centre</source>
        <translation>中心处 {length}</translation>
    </message>
    <message>
        <source>“{0}” cannot name a class. Use up to 60 letters, digits and spaces, as for a folder.</source>
        <comment>message</comment>
        <translation>“{0}”不能用作类别名称。请像文件夹名一样，使用不超过 60 个文字、数字和空格。</translation>
    </message>
    <message>
        <source>“{0}” could be metres or feet. Write K1+020, or head the column “station (ft)”.</source>
        <comment>message</comment>
        <translation>“{0}”既可能是米也可能是英尺。请写成 K1+020，或将列名写为“station (ft)”。</translation>
    </message>
    <message>
        <source>“{0}” could mean {1} or {2}. Type the one you mean.</source>
        <comment>message</comment>
        <translation>“{0}”可能是 {1}，也可能是 {2}。请明确输入。</translation>
    </message>
    <message>
        <source>“{0}” fits two photos</source>
        <comment>message</comment>
        <translation>“{0}”对应两张照片</translation>
    </message>
    <message>
        <source>“{0}” has a class that is not in the list of names</source>
        <comment>message</comment>
        <translation>“{0}”的类别不在名称列表中</translation>
    </message>
    <message>
        <source>“{0}” has a number without a unit. Add one, such as mm, m, in or ft.</source>
        <comment>message</comment>
        <translation>“{0}”中有数值缺少单位。请加上 mm、m、in 或 ft 等单位。</translation>
    </message>
    <message>
        <source>“{0}” holds more than one length. Type just one.</source>
        <comment>message</comment>
        <translation>“{0}”包含多个长度。请只输入一个。</translation>
    </message>
    <message>
        <source>“{0}” is farther than any road runs. Check its unit.</source>
        <comment>message</comment>
        <translation>“{0}”超出了任何道路的长度。请检查单位。</translation>
    </message>
    <message>
        <source>“{0}” is negative. Type a length above zero.</source>
        <comment>message</comment>
        <translation>“{0}”是负数。请输入大于零的长度。</translation>
    </message>
    <message>
        <source>“{0}” is neither a class with a box nor a class with a polygon</source>
        <comment>message</comment>
        <translation>“{0}”既不是类别加矩形框，也不是类别加多边形</translation>
    </message>
    <message>
        <source>“{0}” is none of weight, {1}.</source>
        <comment>message</comment>
        <translation>“{0}”不是 weight、{1} 之一。</translation>
    </message>
    <message>
        <source>“{0}” is none of {1}.</source>
        <comment>message</comment>
        <translation>“{0}”不是 {1} 之一。</translation>
    </message>
    <message>
        <source>“{0}” is not a length. Type a number and a unit, such as 2.5 m or 3&apos; 4&quot;.</source>
        <comment>message</comment>
        <translation>“{0}”不是长度。请输入数值和单位，例如 2.5 m 或 3&apos; 4&quot;。</translation>
    </message>
    <message>
        <source>“{0}” is not a limit. Type one such as “over 3” or “from 2”.</source>
        <comment>message</comment>
        <translation>“{0}”不是限值。请输入“&gt;3”或“≥2”这样的形式。</translation>
    </message>
    <message>
        <source>“{0}” is not a number. Type one such as 2.5.</source>
        <comment>message</comment>
        <translation>“{0}”不是数值。请输入 2.5 这样的数。</translation>
    </message>
    <message>
        <source>“{0}” is not a unit of length. Use one of {1}.</source>
        <comment>message</comment>
        <translation>“{0}”不是长度单位。请使用以下之一：{1}。</translation>
    </message>
    <message>
        <source>“{0}” is not in shares of the picture, from 0 to 1</source>
        <comment>message</comment>
        <translation>“{0}”不是 0 至 1 的归一化坐标</translation>
    </message>
    <message>
        <source>“{0}” is not longitude,latitude with decimal points</source>
        <comment>message</comment>
        <translation>“{0}”不是使用小数点的“经度,纬度”</translation>
    </message>
    <message>
        <source>“{0}” is now under Tools &gt; Models, and saved as {1}.</source>
        <translation>“{0}”已加入“工具 &gt; 模型”，并保存为 {1}。</translation>
    </message>
    <message>
        <source>“{0}” is too short an interval. Type 0.01 seconds or more.</source>
        <comment>message</comment>
        <translation>间隔“{0}”太短。请输入不小于 0.01 秒的值。</translation>
    </message>
    <message>
        <source>“{0}” is zero. Type a length above zero.</source>
        <comment>message</comment>
        <translation>“{0}”为零。请输入大于零的长度。</translation>
    </message>
    <message>
        <source>← Left</source>
        <translation>← 向左</translation>
    </message>
    <message>
        <source>↑ Up</source>
        <translation>↑ 向上</translation>
    </message>
    <message>
        <source>→ Right</source>
        <translation>→ 向右</translation>
    </message>
    <message>
        <source>↓ Down</source>
        <translation>↓ 向下</translation>
    </message>
    <message>
        <source>−1 to 1</source>
        <translation>−1 至 1</translation>
    </message>
</context>
</TS>
